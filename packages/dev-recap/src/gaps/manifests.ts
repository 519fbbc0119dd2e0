// The names of the packages that a manifest brings in from outside the repository.
import { parseJsonc } from "@amk/core/text";
import { parse as parseToml } from "smol-toml";

type Reader = (text: string) => string[];

const isTable = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

const captured =
  (pattern: RegExp): Reader =>
  (text) =>
    [...text.matchAll(pattern)].map((match) => match.slice(1).filter(Boolean).join(":"));

/** The values of the keys that match, at any depth. */
function under(value: unknown, key: RegExp): unknown[] {
  if (!isTable(value)) return [];
  return Object.entries(value).flatMap(([name, inner]) => (key.test(name) ? [inner] : under(inner, key)));
}

function isLocal(source: unknown): boolean {
  if (isTable(source)) return "path" in source || "workspace" in source;
  return typeof source === "string" && /^(workspace|file|link|portal):/.test(source);
}

function keysOf(table: unknown): string[] {
  return isTable(table) ? Object.keys(table).filter((name) => !isLocal(table[name])) : [];
}

/** Python takes `Foo_Bar` and `foo-bar` for one package. */
export const pythonName = (name: string) => name.toLowerCase().replace(/[._]/g, "-");

function requirements(value: unknown): string[] {
  if (Array.isArray(value)) return value.filter((each) => typeof each === "string").flatMap(requirements);
  if (isTable(value)) return Object.values(value).flatMap(requirements);
  if (typeof value !== "string") return [];
  return captured(/^[ \t]*([a-z\d][\w.-]*)(?![\w.+-]*[:/])/gim)(value).map(pythonName);
}

function pyproject(text: string): string[] {
  const sections = under(
    parseToml(text),
    /^((optional-|dev-)?dependencies|dependency-groups|(dev-)?packages)$/,
  );
  // Poetry and Pipenv have a table of names, where the standard has lists of requirements, or a table of such lists.
  const isByName = (section: unknown) => isTable(section) && !Object.values(section).every(Array.isArray);
  return sections
    .flatMap((section) => (isByName(section) ? keysOf(section).map(pythonName) : requirements(section)))
    .filter((name) => name !== "python");
}

const fromJson =
  (key: RegExp): Reader =>
  (text) => {
    const manifest = parseJsonc(text);
    return isTable(manifest)
      ? Object.keys(manifest).flatMap((name) => (key.test(name) ? keysOf(manifest[name]) : []))
      : [];
  };

const READERS: [path: RegExp, read: Reader][] = [
  [/(^|\/)package\.json$/, fromJson(/^(d|devD|peerD|optionalD)ependencies$/)],
  [
    /(^|\/)composer\.json$/,
    (text) => fromJson(/^require(-dev)?$/)(text).filter((name) => name.includes("/")),
  ],
  [/(^|\/)(pyproject\.toml|Pipfile)$/, pyproject],
  [/(^|\/)requirements([^/]*|\/[^/]+)\.(txt|in)$/, requirements],
  [/(^|\/)Cargo\.toml$/, (text) => under(parseToml(text), /^((dev|build)-)?dependencies$/).flatMap(keysOf)],
  [
    /(^|\/)go\.mod$/,
    captured(/^(?:require|[ \t])[ \t]*([\w-]+\.\S+) v\S+(?:[ \t]*\/\/(?! indirect).*)?[ \t]*$/gm),
  ],
  [/(^|\/)Gemfile$|\.gemspec$/, captured(/^[ \t]*(?:gem|\w+\.add_\w*dependency)[ (]["']([\w.-]+)/gm)],
  [/(^|\/)pom\.xml$/, captured(/<dependency>\s*<groupId>([^<]+)<\/groupId>\s*<artifactId>([^<]+)/g)],
  [/\.gradle(\.kts)?$/, captured(/^[ \t]*\w+[ (]+(?:platform\()?["']([\w.-]+):([\w.-]+)[:"']/gm)],
  [/\.([cf]sproj|props)$/, captured(/<PackageReference\s+Include="([^"]+)"/g)],
];

/** `undefined` for a file that is no manifest. The reader throws on one that cannot be parsed. */
export function manifestReader(path: string): Reader | undefined {
  return READERS.find(([pattern]) => pattern.test(path))?.[1];
}
