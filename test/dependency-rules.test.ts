import { existsSync, readdirSync, readFileSync } from "node:fs";
import { isBuiltin } from "node:module";
import { dirname, join, relative, resolve, sep } from "node:path";
import ts from "typescript";
import { describe, expect, test } from "vitest";
import { checkout } from "./support/run-amk.js";

const CORE = "@amk/core";
const CLI = "@amk/cli";
const INSTALL_SCRIPTS = ["preinstall", "install", "postinstall"];

const readManifest = (folder: string) => JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
const names = (...groups: (object | undefined)[]) => groups.flatMap((group) => Object.keys(group ?? {}));
const isOurs = (name: string) => name.startsWith("@amk/");
const isRelative = (specifier: string) => specifier.startsWith(".");
const packageOf = (specifier: string) => specifier.split("/", specifier.startsWith("@") ? 2 : 1).join("/");

interface Import {
  file: string;
  specifier: string;
  kind: "static" | "lazy" | "type";
}

function importsIn(file: string): Import[] {
  const found: Import[] = [];
  function visit(node: ts.Node) {
    const add = (literal: ts.Node | undefined, kind: Import["kind"]) => {
      if (literal && ts.isStringLiteralLike(literal)) found.push({ file, specifier: literal.text, kind });
    };
    if (ts.isImportDeclaration(node))
      add(node.moduleSpecifier, node.importClause?.isTypeOnly ? "type" : "static");
    else if (ts.isExportDeclaration(node)) add(node.moduleSpecifier, node.isTypeOnly ? "type" : "static");
    else if (ts.isImportTypeNode(node) && ts.isLiteralTypeNode(node.argument))
      add(node.argument.literal, "type");
    else if (ts.isCallExpression(node) && isLoader(node.expression)) add(node.arguments[0], "lazy");
    ts.forEachChild(node, visit);
  }
  visit(ts.createSourceFile(file, readFileSync(file, "utf8"), ts.ScriptTarget.Latest));
  return found;
}

/** `import`, or a function from `createRequire`, which is named for it. */
function isLoader(callee: ts.Expression) {
  return (
    callee.kind === ts.SyntaxKind.ImportKeyword ||
    (ts.isIdentifier(callee) && /^_*require(Module)?\d*$/.test(callee.text))
  );
}

function importsUnder(folder: string) {
  return readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((path) => /\.[cm]?[jt]s$/.test(path))
    .flatMap((path) => importsIn(join(folder, path)));
}

const fromPackages = (imports: Import[]) =>
  imports.filter(
    ({ specifier }) => !isRelative(specifier) && !specifier.startsWith("node:") && !isBuiltin(specifier),
  );
const described = (imports: Import[]) =>
  imports.map(({ file, specifier }) => `${relative(checkout, file)}: ${specifier}`);

const packages = readdirSync(join(checkout, "packages"), { withFileTypes: true })
  .map((entry) => join(checkout, "packages", entry.name))
  .filter((folder) => existsSync(join(folder, "package.json")))
  .map((folder) => ({ folder, manifest: readManifest(folder), imports: importsUnder(join(folder, "src")) }));

describe.each(packages.map((each) => [each.manifest.name, each]))(
  "%s",
  (name, { folder, manifest, imports }) => {
    const installed = names(manifest.dependencies, manifest.optionalDependencies);
    const atRunTime = [...installed, ...names(manifest.peerDependencies)];
    const declared = [...atRunTime, ...names(manifest.devDependencies)];
    const allowed = name === CORE ? [] : [CORE];

    test("brings core with it, and no other amk package", () => {
      expect(installed.filter(isOurs)).toEqual(allowed);
    });

    test("imports only what it declares", () => {
      const isDeclared = ({ specifier }: Import) => declared.includes(packageOf(specifier));
      expect(described(fromPackages(imports).filter((each) => !isDeclared(each)))).toEqual([]);
    });

    test("is built into code and types that need no development dependency", () => {
      const built = fromPackages(importsUnder(join(folder, "dist")));
      expect(described(built.filter(({ specifier }) => !atRunTime.includes(packageOf(specifier))))).toEqual(
        [],
      );
    });

    test("reaches no further than its own folder by a relative path", () => {
      const leaves = ({ file, specifier }: Import) =>
        !resolve(dirname(file), specifier).startsWith(folder + sep);
      expect(described(imports.filter((each) => isRelative(each.specifier) && leaves(each)))).toEqual([]);
    });

    test("runs nothing when it is installed", () => {
      expect(names(manifest.scripts).filter((script) => INSTALL_SCRIPTS.includes(script))).toEqual([]);
    });

    test("knows other skills only if it is the CLI, and then as optional peers that it loads lazily", () => {
      const isSkill = (dependency: string) => isOurs(dependency) && dependency !== CORE;
      const peers = names(manifest.peerDependencies).filter(isSkill);
      const optionalPeers =
        name === CLI ? peers.filter((peer) => manifest.peerDependenciesMeta?.[peer]?.optional) : [];
      const isLazyPeer = ({ specifier, kind }: Import) =>
        optionalPeers.includes(packageOf(specifier)) && kind !== "static";

      expect(peers).toEqual(optionalPeers);
      expect(
        described(imports.filter((each) => isSkill(packageOf(each.specifier)) && !isLazyPeer(each))),
      ).toEqual([]);
    });
  },
);

describe("the kit", () => {
  const manifest = readManifest(checkout);

  test("can be installed by npm, which knows no workspace: ranges, and runs nothing then", () => {
    const ranges = {
      ...manifest.dependencies,
      ...manifest.optionalDependencies,
      ...manifest.peerDependencies,
      ...manifest.devDependencies,
    };
    expect(Object.values(ranges).filter((range) => String(range).startsWith("workspace:"))).toEqual([]);
    expect(names(manifest.scripts).filter((script) => INSTALL_SCRIPTS.includes(script))).toEqual([]);
  });

  test("asks for the same SQLite fallback as core", () => {
    const core = readManifest(join(checkout, "packages/core"));
    expect(manifest.optionalDependencies).toMatchObject(core.optionalDependencies);
  });
});
