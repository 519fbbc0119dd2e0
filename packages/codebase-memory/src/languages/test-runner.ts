// How a family's tests are run. amk prints these commands, and never runs one.
import type { Project } from "./description.js";
import { folderOf, foldersUpFrom, joinPath, stemOf } from "./paths.js";

export interface TestedProject extends Project {
  /** Whether a file exists. Unlike `paths`, it sees lock files and others that are not listed. */
  has(path: string): boolean;
}

/** One command runs all the files that get the same `folder` and `program`. */
export interface TestRun {
  runner: string;
  /** Where the command must start. */
  folder: string;
  /** The words that start the runner. */
  program: string[];
  /** The words that narrow it to some files, whose paths start at `folder`. Without this, it cannot be narrowed. */
  select?(paths: readonly string[]): string[];
  /** The words that narrow it to all the tests in some folders. */
  selectFolders?(folders: readonly string[]): string[];
  /** The words that it needs to run every test. */
  selectAll?: string[];
  /** The runner may not find this file by itself, so a command for its folder or the whole suite will not do. */
  mustBeNamed?: boolean;
}

/** Files that a runner or a framework loads for every test in a folder and below it, though no test imports them. */
export interface TestSettings {
  /** Matches the end of their paths. They serve the folder in which the match starts. */
  files: RegExp;
  /** They serve the nearest folder with this file instead, and nothing if there is none. */
  beside?: string;
  /**
   * - `lock`: the ignore rules hide it, but its change counts.
   * - `runner`: it may name other files to load before each test.
   * - `routes`: it counts only when it changes itself, since a test does not run every handler that it lists.
   * - `data`: it serves no folder below.
   */
  kind?: "lock" | "runner" | "routes" | "data";
}

/** Gives `undefined` where the project does not show how a file is run. */
export type TestRunFinder = (path: string, project: TestedProject) => TestRun | undefined;

/** The folders around a file that hold a file of one of these names, the nearest first. */
export function foldersWith(project: TestedProject, path: string, ...names: string[]): string[] {
  return foldersUpFrom(folderOf(path)).filter((folder) =>
    names.some((name) => project.has(joinPath(folder, name))),
  );
}

/** The text of those of a folder's files that exist. */
export function textIn(project: TestedProject, folder: string, ...names: string[]): string {
  return names.map((name) => project.read(joinPath(folder, name)) ?? "").join("\n");
}

/** A path that no program takes for an option, or for a file of options. */
export function asArgument(path: string): string {
  return /^[-@+]/.test(path) ? `./${path}` : path;
}

export const BY_PATH = {
  select: (paths) => paths.map(asArgument),
  selectFolders: (folders) => folders.map((folder) => `${asArgument(folder)}/`),
} satisfies Pick<TestRun, "select" | "selectFolders">;

/** The classes that a file declares, or else the one that it is named after. Runners select by these. */
export function classesIn(project: TestedProject, path: string): string[] {
  const declared = (project.read(path) ?? "").matchAll(
    /^([ \t]*)(?:(?:@\w+|\[\w+\]|public|internal|open|final|sealed|partial|static|abstract)[ \t]+)*class[ \t]+(\w+)/gm,
  );
  const all = [...declared].map(([, margin = "", name = ""]) => ({ margin, name }));
  const outermost = all.filter(({ margin }) => margin.length <= (all[0]?.margin.length ?? 0));
  return outermost.length > 0 ? outermost.map(({ name }) => name) : [stemOf(path)];
}
