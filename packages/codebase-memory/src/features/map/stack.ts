// What a project's manifests say about it: what it is built with, and where it starts.
import { isTestFile } from "@amk/core/source";
import { parse as parseToml } from "smol-toml";
import * as v from "valibot";
import type { Project } from "../../languages/description.js";
import { stringsIn } from "../../languages/javascript/manifests.js";
import { Packages } from "../../languages/javascript/packages.js";
import { fileNameOf } from "../../languages/paths.js";
import { cratesOf, type Crate } from "../../languages/rust/crates.js";

export interface EntryPoint {
  /** A file, or a `module:function` as Python's manifests give it. */
  path: string;
  role: string;
}

export interface Manifests {
  dependencies: string[];
  entryPoints: EntryPoint[];
}

const TOOLS: [marker: RegExp, name: string][] = [
  [/^pnpm-(lock|workspace)\.yaml$/, "pnpm"],
  [/^yarn\.lock$/, "Yarn"],
  [/^package-lock\.json$/, "npm"],
  [/^bun\.lockb?$/, "Bun"],
  [/^deno\.jsonc?$/, "Deno"],
  [/^turbo\.json$/, "Turborepo"],
  [/^nx\.json$/, "Nx"],
  [/^vite\.config\./, "Vite"],
  [/^next\.config\./, "Next.js"],
  [/^vitest\.config\./, "Vitest"],
  [/^jest\.config\./, "Jest"],
  [/^playwright\.config\./, "Playwright"],
  [/^uv\.lock$/, "uv"],
  [/^poetry\.lock$/, "Poetry"],
  [/^(conftest\.py|pytest\.ini)$/, "pytest"],
  [/^tox\.ini$/, "tox"],
  [/^go\.mod$/, "Go modules"],
  [/^Cargo\.toml$/, "Cargo"],
  [/^composer\.json$/, "Composer"],
  [/^phpunit\.xml/, "PHPUnit"],
  [/^(Gemfile|gems\.rb)$/, "Bundler"],
  [/^Rakefile$/, "Rake"],
  [/^\.rspec$/, "RSpec"],
  [/^pom\.xml$/, "Maven"],
  [/^build\.gradle/, "Gradle"],
  [/^CMakeLists\.txt$/, "CMake"],
  [/^meson\.build$/, "Meson"],
  [/^configure\.ac$/, "Autotools"],
  [/^Makefile$/, "Make"],
  [/^Dockerfile/, "Docker"],
];

/** The tools whose files lie at or near the top of the project. */
export function toolsAmong(paths: readonly string[]): string[] {
  const names = paths.filter((path) => path.split("/").length <= 3).map(fileNameOf);
  return TOOLS.filter(([marker]) => names.some((name) => marker.test(name))).map(([, name]) => name);
}

export function readManifests(project: Project): Manifests {
  const paths = [...project.paths].filter((path) => !isTestFile(path));
  const named = (name: string) =>
    paths.filter((path) => fileNameOf(path) === name).map((path) => project.read(path) ?? "");
  const all = [
    fromPackages(new Packages(project)),
    ...named("pyproject.toml").map(fromPyproject),
    ...named("requirements.txt").map((text) => ({
      dependencies: requirementNames(text.split("\n")),
      entryPoints: [],
    })),
    ...named("go.mod").map(fromGoMod),
    fromCrates(cratesOf(project)),
    ...named("composer.json").map(fromComposer),
    ...paths
      .filter((path) => /(^|\/)Gemfile$|\.gemspec$/.test(path))
      .map((path) => fromGems(project.read(path) ?? "")),
  ];
  return {
    dependencies: all.flatMap((each) => each.dependencies),
    entryPoints: all.flatMap((each) => each.entryPoints),
  };
}

function fromPackages(packages: Packages): Manifests {
  const manifests = [...packages.all].filter(([folder]) => !isTestFile(`${folder}/`));
  const own = new Set(manifests.map(([, { name }]) => name));
  const entry = (path: string | undefined, role: string) => (path === undefined ? [] : [{ path, role }]);

  const commands = manifests.flatMap(([folder, { name = "", bin }]) => {
    const byName = typeof bin === "object" && bin !== null ? Object.entries(bin) : [[name, bin] as const];
    return byName.flatMap(([command, file]) =>
      entry(packages.sourceOf(folder, stringsIn(file)), `command ${command}`),
    );
  });
  const libraries = manifests.flatMap(([folder, { name = "" }]) =>
    entry(packages.exported(folder, "."), `package ${name}`.trim()),
  );
  return {
    dependencies: manifests
      .flatMap(([, { dependencies = {} }]) => Object.keys(dependencies))
      .filter((name) => !own.has(name)),
    entryPoints: [...commands, ...libraries],
  };
}

const scripts = v.fallback(v.record(v.string(), v.string()), {});
const pyprojectSchema = v.object({
  project: v.optional(v.object({ dependencies: v.fallback(v.array(v.string()), []), scripts })),
  tool: v.optional(
    v.object({
      poetry: v.optional(
        v.object({ dependencies: v.fallback(v.record(v.string(), v.unknown()), {}), scripts }),
      ),
    }),
  ),
});

function fromPyproject(text: string): Manifests {
  try {
    const { project, tool } = v.parse(pyprojectSchema, parseToml(text));
    const listed = [...(project?.dependencies ?? []), ...Object.keys(tool?.poetry?.dependencies ?? {})];
    return {
      dependencies: requirementNames(listed).filter((name) => name !== "python"),
      entryPoints: Object.entries({ ...project?.scripts, ...tool?.poetry?.scripts }).map(([name, path]) => ({
        path,
        role: `command ${name}`,
      })),
    };
  } catch {
    // The map does without a manifest that its own tools could not read either.
    return { dependencies: [], entryPoints: [] };
  }
}

function requirementNames(lines: readonly string[]): string[] {
  return lines.flatMap((line) => /^[a-z][\w.-]*(?=$|[\s[<>=!~;@])/i.exec(line.trim())?.[0] ?? []);
}

function fromGoMod(text: string): Manifests {
  const required = [...text.matchAll(/^[ \t]*(?:require[ \t]+)?([\w.~/-]+)[ \t]+v\S+[ \t]*$/gm)];
  return {
    dependencies: required.map(([, path = ""]) => path.replace(/^github\.com\//, "")),
    entryPoints: [],
  };
}

function fromCrates(all: readonly Crate[]): Manifests {
  const crates = all.filter(({ folder }) => !isTestFile(`${folder}/`));
  const own = new Set(crates.map(({ name }) => name));
  return {
    dependencies: crates.flatMap(({ dependencies }) => dependencies).filter((name) => !own.has(name)),
    entryPoints: crates.flatMap(({ commands, library }) => [
      ...commands.map(({ name, path }) => ({ path, role: `command ${name}` })),
      ...(library ? [{ path: library.path, role: `crate ${library.name}` }] : []),
    ]),
  };
}

const composerSchema = v.object({ require: v.record(v.string(), v.unknown()) });

function fromComposer(text: string): Manifests {
  const manifest = v.safeParse(v.pipe(v.string(), v.parseJson(), composerSchema), text);
  const required = manifest.success ? Object.keys(manifest.output.require) : [];
  // The names without a vendor are those of PHP and its extensions.
  return { dependencies: required.filter((name) => name.includes("/")), entryPoints: [] };
}

/** A Gemfile's gems outside any group, or those that a gemspec needs at run time. */
function fromGems(text: string): Manifests {
  const listed = text.matchAll(
    /(?:^gem|\.add_(?:runtime_)?dependency)[ (]+["']([\w.-]+)["'](?!.*\bgroups?\b)/gm,
  );
  return { dependencies: [...listed].map(([, name = ""]) => name), entryPoints: [] };
}
