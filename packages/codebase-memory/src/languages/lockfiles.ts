// Finds the version of one package in a lockfile, without parsing the whole of it.

type Finder = (escapedName: string) => string;

const inToml: Finder = (name) => String.raw`^name = "${name}"\nversion = "([^"]+)"`;

const FINDERS: Record<string, Finder> = {
  "package-lock.json": (name) => String.raw`"node_modules/${name}": \{\s*"version": "([^"]+)"`,
  "pnpm-lock.yaml": (name) => String.raw`^ +'?${name}'?:\n +specifier: .*\n +version: (\d[^\s(]*)`,
  "yarn.lock": (name) => String.raw`^"?${name}@.*:\n +version:? "?([^\s"]+)`,
  "bun.lock": (name) => String.raw`^ +"${name}": \["${name}@([^"]+)"`,
  "uv.lock": inToml,
  "poetry.lock": inToml,
  "pdm.lock": inToml,
  "Cargo.lock": inToml,
  "Pipfile.lock": (name) => String.raw`"${name}": \{[^{}]*?"version": "==([^"]+)"`,
  "composer.lock": (name) => String.raw`"name": "${name}",\s*"version": "([^"]+)"`,
  "Gemfile.lock": (name) => String.raw`^ {4}${name} \((\d[^)]*)\)`,
};

export const LOCKFILE_NAMES = Object.keys(FINDERS);

export function lockedVersions(fileName: string, text: string, packageName: string): string[] {
  const pattern = FINDERS[fileName]?.(packageName.replace(/[^\w@/-]/g, "\\$&"));
  const matches = pattern === undefined ? [] : [...text.matchAll(new RegExp(pattern, "gim"))];
  return [...new Set(matches.flatMap(([, version]) => version ?? []))];
}
