// The patterns by which a project's own settings tell its runner to find tests. No settings file is run.
import { posix } from "node:path";

export interface ListedProject {
  paths: ReadonlySet<string>;
  read(path: string): string | undefined;
}

const quotedIn = (list = "") => [...list.matchAll(/["']([^"'\n]+)["']/g)].map(([, glob = ""]) => glob);

/** A list of quoted globs. A glob may itself hold brackets. */
const LIST = String.raw`["']?\s*:\s*\[((?:\s*["'][^"'\n]*["'],?)*)`;
const TEST_MATCH = new RegExp(String.raw`\btestMatch${LIST}`);
/** Vitest's settings for coverage have an `include` too, one level deeper. */
const INCLUDE = new RegExp(String.raw`\btest\s*:\s*\{[^{}]{0,2000}?\binclude${LIST}`);
const PYTHON_FILES = /^python_files[ \t]*=[ \t]*(\[[^\]]*\]|.*(?:\r?\n[ \t]+\S.*)*)/m;

/** The names that pytest's settings give to test files, which are none if it keeps to its defaults. */
export function pytestFilesIn(settings: string): string[] {
  return PYTHON_FILES.exec(settings)?.[1]?.match(/[^\s"',[\]]+\.py/g) ?? [];
}

const READERS: [path: RegExp, globsIn: (text: string) => string[]][] = [
  [
    /(^|\/)(pytest\.ini|pyproject\.toml|tox\.ini|setup\.cfg)$/,
    (text) => pytestFilesIn(text).map((name) => `**/${name}`),
  ],
  [
    /(^|\/)(package\.json|jest\.config\.\w+)$/,
    (text) => quotedIn(TEST_MATCH.exec(text)?.[1]).map((glob) => glob.replace("<rootDir>/", "")),
  ],
  [/(^|\/)vite(st)?\.config\.\w+$/, (text) => quotedIn(INCLUDE.exec(text)?.[1])],
];

/** A pattern such as `*.py` makes the runner search every source file, so it does not tell tests apart. */
const ANY_SOURCE = /^(?:(?:\.|src|lib|app|\*\*)\/)*\*\.[^./]*$/;

const MAX_GLOB_LENGTH = 200;

/** Tells whether the settings of pytest, Jest or Vitest name a path as a test. */
export async function runnerMatcher(project: ListedProject): Promise<(path: string) => boolean> {
  const patterns = [...project.paths].flatMap((path) => {
    const globs = READERS.find(([name]) => name.test(path))?.[1](project.read(path) ?? "") ?? [];
    const folder = posix.dirname(path).replace(/[^\w/.-]/g, "\\$&");
    return globs
      .filter((glob) => !glob.startsWith("!") && !ANY_SOURCE.test(glob) && glob.length <= MAX_GLOB_LENGTH)
      .map((glob) => posix.join(folder, glob));
  });
  if (patterns.length === 0) return () => false;
  const { globMatcher } = await import("../files/glob.js");
  const matchers = patterns.map(globMatcher);
  return (path) => matchers.some((matches) => matches(path));
}
