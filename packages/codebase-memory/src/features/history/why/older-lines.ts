// A symbol that a commit added may be made of lines that the same commit took from elsewhere.
import { languageOf } from "../../../languages/catalog.js";
import { groupBy } from "../../../model/lists.js";
import { wordsIn } from "../../../model/project-text.js";
import type { FileEdit } from "../commits.js";
import { best, linesOf, type Sighting } from "./subject.js";
import type { Versions } from "./versions.js";

/** Lines of a file as it was before a commit. `path` is from the top of the repository. */
export interface OlderLines {
  path: string;
  startLine: number;
  endLine: number;
}

const MAX_FILES_READ = 200;
const MIN_LINES = 3;

/** Code that gets another owner is often indented anew, and reaches the same things through another receiver. */
const keyOf = (line: string) => line.replace(/\b\w+(\.|->)(?=\w)|\s/g, "");

/** Where at least half of a new symbol's lines stood before these edits took them away. */
export async function olderLines(
  versions: Versions,
  added: Sighting,
  edits: readonly FileEdit[],
): Promise<OlderLines | undefined> {
  const own = linesOf(added).filter((line) => wordsIn(line).length > 1);
  const wanted = new Set(own.map(keyOf));
  if (wanted.size < MIN_LINES) return undefined;
  const placesIn = (lines: readonly string[]) =>
    groupBy(
      lines.map((text, at) => ({ key: keyOf(text), line: at + 1 })).filter(({ key }) => wanted.has(key)),
      ({ key }) => key,
    );

  const { version, part } = added;
  const family = languageOf(version.path)?.family;
  const related = edits
    .filter(({ before, path, was }) => before && languageOf(was ?? path)?.family === family)
    .sort((a, b) => Number(b.path === version.path) - Number(a.path === version.path));
  const sources: { path: string; lost: number[][] }[] = [];
  for (const edit of related.slice(0, MAX_FILES_READ)) {
    const before = await versions.read(edit.was ?? edit.path, edit.before ?? "");
    const held = placesIn(before?.text.split("\n") ?? []);
    if (!before || held.size < MIN_LINES) continue;
    const after =
      (edit.after ? await versions.read(edit.path, edit.after) : undefined)?.text.split("\n") ?? [];
    if (edit.path === version.path) after.splice(part.startLine - 1, part.endLine - part.startLine + 1);
    const kept = placesIn(after);
    const lost = [...held].filter(([key, { length }]) => length > (kept.get(key)?.length ?? 0));
    sources.push({ path: before.path, lost: lost.map(([, places]) => places.map(({ line }) => line)) });
  }

  const source = best(sources, ({ lost }) => lost.length);
  if (!source || source.lost.length < Math.max(MIN_LINES, wanted.size / 2)) return undefined;
  // A line that its file repeats does not show which part of the file this was.
  const unique = source.lost.filter(({ length }) => length === 1);
  const lines = (unique.length > 0 ? unique : source.lost).flat();
  return { path: source.path, startLine: Math.min(...lines), endLine: Math.max(...lines) };
}
