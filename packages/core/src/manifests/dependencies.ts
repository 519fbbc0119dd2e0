// Reads the dependencies that a manifest lists.
import { parse as parseToml } from "smol-toml";
import { parseJsonc } from "../text/jsonc.js";

export interface Dependency {
  name: string;
  /** The version or range that the manifest asks for, if it gives one. */
  version?: string;
  /** Whether the manifest shows that the product needs it to run, and not only to be built or tested. */
  isRuntime: boolean;
  /** It comes from elsewhere in the repository, or the workspace's own manifest brings it in. */
  isLocal: boolean;
}

type Reader = (text: string) => Dependency[];

const isTable = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

const textOf = (value: unknown) => (typeof value === "string" ? value : undefined);

/** Reads the groups `name`, `owner` and `version` of each match. */
function matching(pattern: RegExp, isRuntime = (_match: string) => false): Reader {
  return (text) =>
    [...text.matchAll(pattern)].map(({ 0: whole, groups = {} }) => ({
      name: [groups.owner, groups.name].filter(Boolean).join(":"),
      version: groups.version?.trim(),
      isRuntime: isRuntime(whole),
      isLocal: false,
    }));
}

/** The values of the keys that match, at any depth, each with its dotted path. */
function sections(value: unknown, key: RegExp, above = ""): [path: string, section: unknown][] {
  if (!isTable(value)) return [];
  return Object.entries(value).flatMap(([name, inner]) =>
    key.test(name) ? [[above + name, inner]] : sections(inner, key, `${above}${name}.`),
  );
}

/** Reads a table that has each dependency's version or source under its name. */
function fromTable(table: unknown, isRuntime: boolean): Dependency[] {
  return Object.entries(isTable(table) ? table : {}).map(([name, source]) => {
    if (!isTable(source))
      return {
        name,
        version: textOf(source),
        isRuntime,
        isLocal: /^(workspace|file|link|portal):/.test(String(source)),
      };
    const isLocal = "path" in source || "workspace" in source;
    return { name: textOf(source.package) ?? name, version: textOf(source.version), isRuntime, isLocal };
  });
}

function fromJson(runtime: string, ...others: string[]): Reader {
  return (text) => {
    const manifest = parseJsonc(text);
    return [runtime, ...others].flatMap((key) =>
      fromTable(isTable(manifest) && manifest[key], key === runtime),
    );
  };
}

/** Python takes `Foo_Bar` and `foo-bar` for one package. */
export const pythonName = (name: string) => name.toLowerCase().replace(/[._]/g, "-");
const normalized = (each: Dependency) => ({ ...each, name: pythonName(each.name) });

function requirements(value: unknown, isRuntime: boolean): Dependency[] {
  if (Array.isArray(value))
    return value.flatMap((each) => (isTable(each) ? [] : requirements(each, isRuntime)));
  if (isTable(value)) return Object.values(value).flatMap((each) => requirements(each, isRuntime));
  if (typeof value !== "string") return [];
  const found = matching(
    /^[ \t]*(?<name>[a-z\d][\w.-]*)(?![\w.+-]*[:/])(?:\[[^\]]*\])?(?:[ \t]*(?:==)?(?<version>(?:(?<===)|[<>~!])[^;#\\\n]+))?/gim,
  )(value);
  return found.map((each) => normalized({ ...each, isRuntime }));
}

const pyproject: Reader = (text) =>
  sections(parseToml(text), /^((optional-|dev-)?dependencies|dependency-groups|(dev-)?packages)$/)
    .flatMap(([path, section]) => {
      const isRuntime = /^((project|tool\.poetry)\.dependencies|packages)$/.test(path);
      // Poetry and Pipenv have a table of names, where the standard has lists of requirements, or a table of such lists.
      const isByName = isTable(section) && !Object.values(section).every(Array.isArray);
      return isByName ? fromTable(section, isRuntime).map(normalized) : requirements(section, isRuntime);
    })
    .filter(({ name }) => name !== "python");

const cargo: Reader = (text) =>
  sections(parseToml(text), /^((dev|build)-)?dependencies$/).flatMap(([path, section]) =>
    fromTable(section, path === "dependencies"),
  );

/** The names without a vendor are those of PHP and its extensions. */
const composer: Reader = (text) =>
  fromJson("require", "require-dev")(text).filter(({ name }) => name.includes("/"));

const READERS: [path: RegExp, read: Reader][] = [
  [
    /(^|\/)package\.json$/,
    fromJson("dependencies", "devDependencies", "peerDependencies", "optionalDependencies"),
  ],
  [/(^|\/)(pyproject\.toml|Pipfile)$/, pyproject],
  [/(^|\/)requirements\.txt$/, (text) => requirements(text, true)],
  [/(^|\/)requirements([^/]*|\/[^/]+)\.(txt|in)$/, (text) => requirements(text, false)],
  [
    /(^|\/)go\.mod$/,
    matching(
      /^(?:require|[ \t])[ \t]*(?<name>[\w-]+\.\S+) (?<version>v\S+)(?:[ \t]*\/\/(?! indirect).*)?[ \t]*$/gm,
      () => true,
    ),
  ],
  [/(^|\/)Cargo\.toml$/, cargo],
  [/(^|\/)composer\.json$/, composer],
  [
    /(^|\/)Gemfile$|\.gemspec$/,
    // An indented gem stands in a group.
    matching(
      /^[ \t]*(?:gem|\w+\.add_\w*dependency)[ (]+["'](?<name>[\w.-]+)(?:["'], *["'](?<version>[^"']+))?.*/gm,
      (line) => !/^\s+gem\b|add_development|\bgroups?\b/.test(line),
    ),
  ],
  [
    /(^|\/)pom\.xml$/,
    matching(
      /<dependency>\s*<groupId>(?<owner>[^<]+)<\/groupId>\s*<artifactId>(?<name>[^<]+)(?:<\/artifactId>\s*<version>(?<version>[^<]+))?/g,
    ),
  ],
  [
    /\.gradle(\.kts)?$/,
    matching(
      /^[ \t]*\w+[ (]+(?:platform\()?["'](?<owner>[\w.-]+):(?<name>[\w.-]+)(?::(?<version>[^"':]*)|["'])/gm,
    ),
  ],
  [
    /\.([cf]sproj|props)$/,
    matching(/<PackageReference\s+Include="(?<name>[^"]+)"(?:\s+Version="(?<version>[^"]+)")?/g),
  ],
];

/** The reader for a manifest, or `undefined` for any other file. It throws if the text cannot be parsed. */
export function dependencyReader(path: string): Reader | undefined {
  return READERS.find(([pattern]) => pattern.test(path))?.[1];
}
