import { existsSync, readdirSync, readFileSync } from "node:fs";
import { isBuiltin } from "node:module";
import { basename, dirname, join, relative, resolve, sep } from "node:path";
import ts from "typescript";
import { describe, expect, test } from "vitest";
import { LANGUAGES } from "../packages/codebase-memory/src/languages/catalog.js";
import { checkout } from "./support/run-amk.js";

const CORE = "@amk/core";
const CLI = "@amk/cli";
/** The compiler checks its reads against the other skills' types, which are gone from its build. */
const VIEWER = "@amk/viewer";
/** Each extends one skill, which it takes from the user's project as a peer. */
const ADD_ONS = { "@amk/agent-memory": "@amk/session-memory" };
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

    test("offers each of its exports to require too", () => {
      for (const entry of Object.values(manifest.exports ?? {}))
        expect(entry.require).toBe(entry.default.replace(/js$/, "cjs"));
    });

    test("imports only what it declares", () => {
      const isDeclared = ({ specifier }: Import) => declared.includes(packageOf(specifier));
      expect(described(fromPackages(imports).filter((each) => !isDeclared(each)))).toEqual([]);
    });

    test("is built into code and types that need no development dependency", { tags: "slow" }, () => {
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

    test("loads other skills only as the CLI does, lazily as optional peers, or as an add-on does its one peer", () => {
      const isSkill = (dependency: string) =>
        isOurs(dependency) && ![CORE, ADD_ONS[name]].includes(dependency);
      const peers = names(manifest.peerDependencies).filter(isSkill);
      const optionalPeers =
        name === CLI ? peers.filter((peer) => manifest.peerDependenciesMeta?.[peer]?.optional) : [];
      const isAllowed = ({ specifier, kind }: Import) =>
        optionalPeers.includes(packageOf(specifier)) ? kind !== "static" : name === VIEWER && kind === "type";

      expect(peers).toEqual(optionalPeers);
      expect(
        described(imports.filter((each) => isSkill(packageOf(each.specifier)) && !isAllowed(each))),
      ).toEqual([]);
    });
  },
);

/** The imports within a package, each as the parts of its two paths below `src`. */
function innerImports({ folder, imports }: (typeof packages)[number]) {
  const partsOf = (path: string) => relative(join(folder, "src"), path).replace(/\.js$/, ".ts").split(sep);
  return imports
    .filter(({ specifier }) => isRelative(specifier))
    .map(({ file, specifier }) => ({ from: partsOf(file), to: partsOf(resolve(dirname(file), specifier)) }));
}

/**
 * The folders that are in a cycle, types included. An import joins the two entries, files or folders, at which its
 * paths part. So `a/x.ts` may import `a/b/`, and `a/b/` may import `a/y.ts`, as long as `y.ts` does not lead back.
 */
function foldersInCycles(imports: { from: string[]; to: string[] }[]): string[] {
  const arrows = new Map<string, Set<string>>();
  for (const { from, to } of imports) {
    const depth = from.findIndex((part, at) => part !== to[at]) + 1;
    const [source, target] = [from, to].map((parts) => parts.slice(0, depth).join("/"));
    arrows.set(source, (arrows.get(source) ?? new Set()).add(target));
  }
  const reachesItself = (start: string) => {
    const reached = new Set(arrows.get(start));
    for (const entry of reached) for (const next of arrows.get(entry) ?? []) reached.add(next);
    return reached.has(start);
  };
  return [...arrows.keys()].filter((entry) => !entry.endsWith(".ts") && reachesItself(entry)).sort();
}

describe("folders", () => {
  /** The folders whose cycles have yet to be removed. Add none. */
  const KNOWN_CYCLES: Record<string, string[]> = {};

  test("a cycle is found at any depth, and through a file beside the folder", () => {
    const cyclesOf = (...imports: string[]) =>
      foldersInCycles(
        imports
          .map((each) => each.split(" ").map((path) => path.split("/")))
          .map(([from, to]) => ({ from, to })),
      );
    expect(cyclesOf("a/b/x.ts a/c/y.ts", "a/c/z.ts a/b/w.ts")).toEqual(["a/b", "a/c"]);
    expect(cyclesOf("a/x.ts b.ts", "b.ts a/y.ts")).toEqual(["a"]);
    expect(cyclesOf("index.ts a/x.ts", "a/x.ts b.ts", "a/x.ts a/y.ts", "a/y.ts a/x.ts")).toEqual([]);
  });

  test.each(packages.map((each) => [each.manifest.name, each]))("of %s are in no cycle", (name, each) => {
    const isNew = (folder: string) => !KNOWN_CYCLES[name]?.includes(folder);
    expect(foldersInCycles(innerImports(each)).filter(isNew)).toEqual([]);
  });
});

describe("agent hosts", () => {
  const HOSTS = {
    claude: /claude/i,
    codex: /codex/i,
    copilot: /copilot/i,
    cursor: /\bCursor\b|[."]cursor(rules)?["/]/,
    gemini: /gemini/i,
    opencode: /\bopencode\b/i,
  };
  /** The files that list the hosts, and say nothing else about them. */
  const CATALOGUES = /^hosts\/(ids|all|adapters|guarded|plugins)\.ts$/;
  /** Text for users that lists the hosts, the names that a speaker may have, and the lists of assets and of instruction files. */
  const MENTIONS = [
    "cli/hosts/assets.ts",
    "core/guidance/instruction-files.ts",
    "session-memory/draft.ts",
    "session-memory/operations/transfer.ts",
  ];
  const codeOf = (file: string) =>
    ts
      .createPrinter({ removeComments: true })
      .printFile(ts.createSourceFile(file, readFileSync(file, "utf8"), ts.ScriptTarget.Latest));

  test.each(Object.entries(HOSTS))("only its own folder or file names %s", (host, pattern) => {
    const naming = packages.flatMap(({ folder }) =>
      readdirSync(join(folder, "src"), { recursive: true, encoding: "utf8" })
        .filter((path) => path.endsWith(".ts"))
        .map((path) => ({ file: join(folder, "src", path), path: path.replaceAll(sep, "/") }))
        .filter(({ file, path }) => !CATALOGUES.test(path) && pattern.test(readFileSync(file, "utf8")))
        // Several hosts copy Claude Code's protocol, so their adapters may build on its adapter.
        .filter(({ path }) => !(host === "claude" && /^hosts\/[^/]+\/hook\.ts$/.test(path)))
        .filter(({ file }) => pattern.test(codeOf(file)))
        .map(({ path }) => `${basename(folder)}/${path}`),
    );
    const isOwn = (path: string) => path.includes(`/hosts/${host}`);
    expect(naming.some(isOwn)).toBe(true);
    expect(naming.filter((path) => !isOwn(path) && !MENTIONS.includes(path))).toEqual([]);
  });

  test("a hook starts with each host's adapter, and without what init and the guard know of it", () => {
    const { folder, imports } = packages.find(({ manifest }) => manifest.name === CLI);
    const eager = innerImports({ folder, imports: imports.filter(({ kind }) => kind === "static") });
    const loaded = new Set(["hook/run.ts"]);
    for (const file of loaded)
      for (const { from, to } of eager) if (from.join("/") === file) loaded.add(to.join("/"));
    const ofHosts = [...loaded].filter((path) => /^hosts\/.+\//.test(path));
    expect(new Set(ofHosts.map((path) => basename(path)))).toEqual(new Set(["hook.ts"]));
  });
});

/** The strings, names and regular expressions of a file, in lower case, with spaces between the words of a name. */
function tokensIn(file: string) {
  const tokens: { text: string; isString: boolean }[] = [];
  function visit(node: ts.Node) {
    if (ts.isStringLiteralLike(node)) tokens.push({ text: node.text.toLowerCase(), isString: true });
    else if (ts.isIdentifier(node) || ts.isRegularExpressionLiteral(node))
      tokens.push({
        text: node.text.replace(/(?<=[a-z])(?!Script)(?=[A-Z])/g, " ").toLowerCase(),
        isString: false,
      });
    ts.forEachChild(node, visit);
  }
  visit(ts.createSourceFile(file, readFileSync(file, "utf8"), ts.ScriptTarget.Latest));
  return tokens;
}

describe("the code graph's layers", () => {
  const graph = packages.find(({ manifest }) => manifest.name === "@amk/codebase-memory");
  const source = join(graph.folder, "src");
  /** From the top down. */
  const LAYERS = [
    ["index.ts", "skill.ts", "hook-skill.ts"],
    ["operations"],
    ["engine"],
    ["features"],
    ["model"],
    ["indexer"],
    ["store"],
    ["frameworks"],
    ["tracer"],
    ["languages"],
    ["facts"],
    ["syntax"],
  ];
  const levelOf = ([top]: string[]) => LAYERS.findIndex((layer) => layer.includes(top));
  const listed = (imports: { from: string[]; to: string[] }[]) =>
    imports.map(({ from, to }) => `${from.join("/")}: ${to.join("/")}`);
  const filesMatching = (pattern: RegExp) =>
    readdirSync(source, { recursive: true, encoding: "utf8" })
      .filter((path) => path.endsWith(".ts") && pattern.test(readFileSync(join(source, path), "utf8")))
      .map((path) => path.replaceAll(sep, "/"));

  test("hold all of its source", () => {
    expect(readdirSync(source).filter((entry) => levelOf([entry]) < 0)).toEqual([]);
  });

  test("import only what is below them, types included", () => {
    const upward = innerImports(graph).filter(({ from, to }) => levelOf(to) < levelOf(from));
    expect(listed(upward)).toEqual([]);
  });

  test("leave the tracing of routes out of indexing", () => {
    const isRouting = ([layer, file]: string[]) =>
      layer === "tracer" || (layer === "frameworks" && file !== "libraries.ts");
    expect(
      listed(innerImports(graph).filter(({ from, to }) => from[0] === "indexer" && isRouting(to))),
    ).toEqual([]);
  });

  test("have SQL only in the store", () => {
    const withSql = filesMatching(/\bSELECT .* FROM\b|\bbulkInsert\(|database\s*\.(query|exec)\b/);
    expect(withSql).toContain("store/symbols.ts");
    expect(withSql.filter((path) => !path.startsWith("store/"))).toEqual([]);
  });

  test("let features reach the store only through the model", () => {
    const direct = innerImports(graph).filter(({ from, to }) => from[0] === "features" && to[0] === "store");
    expect(listed(direct)).toEqual([]);
  });

  describe("name a language only in its own folder and in the catalogue", () => {
    const CATALOGUE = [
      "languages/catalog.ts",
      "languages/outline/catalog.ts",
      "languages/schemas.ts",
      "languages/notebooks.ts",
    ];
    // A framework belongs to a language, and says so.
    const files = filesMatching(/./).filter(
      (path) => !CATALOGUE.includes(path) && !path.startsWith("frameworks/"),
    );
    const tokens = new Map(files.map((path) => [path, tokensIn(join(source, path))]));
    /** The languages that share a folder, or are in a folder of another name. */
    const FOLDERS = {
      TypeScript: ["javascript", "components"],
      JavaScript: ["javascript", "components"],
      Vue: ["components", "javascript"],
      Svelte: ["components", "javascript"],
      Astro: ["components", "javascript"],
      "Angular template": ["components", "javascript", "templates"],
      // Kotlin's code uses Java's standard library.
      Java: ["java", "kotlin"],
    };

    test.each(LANGUAGES.map((each) => [each.name, each]))("%s", (name, { family, grammar }) => {
      const folders = FOLDERS[name] ?? [family === "jvm" ? grammar : family];
      const isOwn = (path: string) =>
        folders.some((folder) =>
          new RegExp(`^languages/(${folder}/|outline/languages/${folder}\\b)`).test(path),
        );
      const names = [name, grammar].map((each) => each.toLowerCase());
      // A short name such as `go` or `r` is also an ordinary word, so it counts only as a whole string or a folder.
      const namesIt = ({ text, isString }) =>
        names.some((each) =>
          isString ? text.split("/").includes(each) : each.length > 3 && text.split(/[^a-z]+/).includes(each),
        );
      expect(files.filter((path) => !isOwn(path) && tokens.get(path).some(namesIt))).toEqual([]);
    });

    test("and nothing outside the languages compares a family, a grammar or a language with a name", () => {
      const comparing = filesMatching(/\b(family|grammar|language|language\.name) [!=]== "/);
      expect(comparing.filter((path) => !/^(languages|frameworks)\//.test(path))).toEqual([]);
    });
  });
});

describe("session memory", () => {
  const memory = packages.find(({ manifest }) => manifest.name === "@amk/session-memory");

  test("has SQL only in its store", () => {
    const source = join(memory.folder, "src");
    const withSql = readdirSync(source, { recursive: true, encoding: "utf8" })
      .filter((path) => path.endsWith(".ts"))
      .filter((path) =>
        /\bsql`|\bSELECT .* FROM\b|\.native\.|\.query[<(]/.test(readFileSync(join(source, path), "utf8")),
      )
      .map((path) => path.replaceAll(sep, "/"));
    expect(withSql).toContain("store/rows.ts");
    // A host's reader may read that host's own database.
    expect(withSql.filter((path) => !/^(store|hosts)\//.test(path))).toEqual([]);
  });

  test("ranks, and answers hooks, without knowing which store it has", () => {
    const knowing = innerImports(memory).filter(
      ({ from, to }) =>
        ["search", "hooks", "rules"].includes(from[0]) && ["sqlite", "postgres"].includes(to[1]),
    );
    expect(knowing).toEqual([]);
  });
});

describe("the kit", () => {
  test("leaves out the PostgreSQL driver", () => {
    const dist = join(checkout, "dist");
    const scripts = readdirSync(dist).filter((name) => /\.c?js$/.test(name));
    expect(
      scripts.filter((name) => readFileSync(join(dist, name), "utf8").includes("SCRAM-SHA-256")),
    ).toEqual([]);
  });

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
