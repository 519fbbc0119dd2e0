// Reads the line numbers out of git's patches, and carries a span of lines back across them.

/** Lines `start` up to `start + count` of the later version took the place of `wasCount` lines at `wasStart`. */
interface Hunk {
  start: number;
  count: number;
  wasStart: number;
  wasCount: number;
}

/** How a file's contents differ from one earlier version. Both are known by their ids. */
export interface Patch {
  before: string;
  after: string;
  hunks: Hunk[];
}

export interface Lines {
  line: number;
  endLine: number;
}

/** The options with which git writes what `readPatches` reads. */
export const PATCH_FORMAT = [
  "-p",
  "-U0",
  "--text",
  "--full-index",
  "--no-ext-diff",
  "--no-textconv",
  "--no-color",
];

/** A line of a file's text always starts with a sign or a space, so it is never taken for one of these. */
const HEADER = /^(?:([\da-f]{40,64})|index ([\da-f,]+)\.\.([\da-f]+).*|@@+ ([-+\d, ]+) @@.*)$/;

/** By commit, or under "" where the output names none. A merge has a patch for each parent. */
export function readPatches(output: string): Map<string, Patch[]> {
  let ofCommit: Patch[] = [];
  let ofFile: Patch[] = [];
  const byCommit = new Map([["", ofCommit]]);
  for (const line of output.split("\n")) {
    const [, commit, befores, after = "", ranges] = HEADER.exec(line) ?? [];
    if (commit) byCommit.set(commit, (ofCommit = []));
    else if (befores)
      ofCommit.push(...(ofFile = befores.split(",").map((before) => ({ before, after, hunks: [] }))));
    else if (ranges) {
      const sides = ranges.split(" ").map((range) => sideOf(range, ofFile.length > 1));
      const [start = 0, count = 0] = sides.at(-1) ?? [];
      ofFile.forEach(({ hunks }, parent) => {
        const [wasStart = 0, wasCount = 0] = sides[parent] ?? [];
        hunks.push({ start, count, wasStart, wasCount });
      });
    }
  }
  return byCommit;
}

/** git numbers an empty side by the line before it, except in a merge. */
function sideOf(range: string, isMerge: boolean): number[] {
  const [start = 0, count = 1] = range.slice(1).split(",").map(Number);
  return [count === 0 && !isMerge ? start + 1 : start, count];
}

/** Lines that were deleted just before or after a span did not belong to it. */
export function isTouched({ line, endLine }: Lines, { hunks }: Patch): boolean {
  return hunks.some(({ start, count }) => start <= endLine && start + count > line);
}

/** Where the lines stood before, or `undefined` if all of them are new. */
export function linesBefore({ line, endLine }: Lines, { hunks }: Patch): Lines | undefined {
  const carried = (at: number, isEnd: boolean) => {
    const hunk = hunks.findLast(({ start }) => start <= at);
    if (!hunk) return at;
    const { start, count, wasStart, wasCount } = hunk;
    if (at >= start + count) return at - (start + count) + wasStart + wasCount;
    return isEnd ? wasStart + wasCount - 1 : wasStart;
  };
  const before = { line: carried(line, false), endLine: carried(endLine, true) };
  return before.line <= before.endLine ? before : undefined;
}
