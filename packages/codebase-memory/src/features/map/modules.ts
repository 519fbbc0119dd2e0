import { isWithin } from "../../languages/paths.js";
import { groupBy } from "../../model/lists.js";
import type { FileRow, Model } from "../../model/model.js";
import { DEFAULT_MAP_TOKENS } from "../defaults.js";

export interface ModuleFiles {
  /** A folder. It holds everything below it that no deeper module does. */
  path: string;
  files: FileRow[];
  lines: number;
}

/** About half of a map's budget goes to modules, at this many tokens for each. */
export const TOKENS_PER_MODULE = 55;
/** As many as the map has by default. Shards are drawn for these. */
export const STANDARD_MODULES = Math.ceil(DEFAULT_MAP_TOKENS / TOKENS_PER_MODULE);

export function mappedFiles(model: Model): FileRow[] {
  return model.files.all().filter(({ digest, isGenerated }) => digest !== null && !isGenerated);
}

/** A folder with less than this share of the code stays part of its parent. */
const SMALLEST_SHARE = 0.004;

/** Divides the files into about `count` folders, splitting the largest until there are enough. */
export function divideIntoModules(files: readonly FileRow[], count: number): ModuleFiles[] {
  const whole = moduleOf("", [...files]);
  const open = [whole];
  const settled: ModuleFiles[] = [];

  // The top is always split, however many folders it has.
  while (open.length > 0 && (open.length + settled.length < count || open[0] === whole)) {
    const [largest] = open.sort(largestFirst).splice(0, 1);
    if (!largest) break;
    const floor = largest === whole ? 0 : whole.lines * SMALLEST_SHARE;
    const parts =
      largest.files.every(({ isTest }) => isTest) && largest !== whole ? [] : subfoldersOf(largest);
    const children = parts.filter(({ lines }) => lines >= floor || parts.length === 1);

    const rest = largest.files.filter(({ path }) => !children.some((child) => isWithin(path, child.path)));
    if (rest.length > 0) settled.push(moduleOf(largest.path, rest));
    open.push(...children);
  }
  return [...open, ...settled].sort(largestFirst);
}

function subfoldersOf({ path, files }: ModuleFiles): ModuleFiles[] {
  const endOfFolder = (file: FileRow) => file.path.indexOf("/", path.length + 1);
  const below = files.filter((file) => endOfFolder(file) >= 0);
  const byFolder = groupBy(below, (file) => file.path.slice(0, endOfFolder(file)));
  return [...byFolder].map(([folder, inside]) => moduleOf(folder, inside));
}

function moduleOf(path: string, files: FileRow[]): ModuleFiles {
  return { path, files, lines: files.reduce((sum, { lines }) => sum + lines, 0) };
}

/** Tests tell less about a project than the code that they test. */
function largestFirst(a: ModuleFiles, b: ModuleFiles): number {
  const weight = ({ files }: ModuleFiles) =>
    files.reduce((sum, { lines, isTest }) => sum + (isTest ? lines / 5 : lines), 0);
  return weight(b) - weight(a) || (a.path < b.path ? -1 : 1);
}
