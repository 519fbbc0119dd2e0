// The rows of an answer about uses. Paths are most of its tokens, so each is written once.
import { clip } from "@amk/core/output";
import { fileNameOf, folderOf } from "../languages/paths.js";
import { localeFileAt } from "../model/text/locales.js";
import { groupBy, uniqueBy } from "../model/lists.js";
import { lastPartOf } from "../model/lookup.js";
import { alikePaths, homeOf, type Mention, type Position } from "../model/usage/tiers.js";

export type Row = Position & { role: string };

const linesOf = (items: readonly Row[]) =>
  [...new Set(items.map(({ line }) => line))].sort((a, b) => a - b).join(",");
const byPath = <Item extends Row>(items: readonly Item[]) => [...groupBy(items, ({ path }) => path)];

/** One row for each file: `path:3,9 open (write 9), :14 close`. */
export function placeRows(items: readonly (Row & { through?: string })[], usualRole: string): string[] {
  const markOf = ({ role, through }: (typeof items)[number]) =>
    [role === usualRole ? "" : role, through ? `through ${through}` : ""].join(" ").trim();

  return byPath(items).map(([path, inFile]) => {
    const parts = [...groupBy(inFile, ({ from }) => from)].map(([from, group]) => {
      const marks = [...groupBy(group, markOf)]
        .filter(([mark]) => mark !== "")
        .map(([mark, some]) => (some.length === group.length ? mark : `${mark} ${linesOf(some)}`));
      return `:${linesOf(group)}${from ? ` ${lastPartOf(from)}` : ""}${marks.length > 0 ? ` (${marks.join("; ")})` : ""}`;
    });
    return path + parts.join(", ");
  });
}

/** One row for each line, with its text. Of files that are alike, only the first has its text. */
export function excerptRows(items: readonly (Row & { text: string; context?: string })[]): string[] {
  return withAlikeFolded(items, (inFile) =>
    [...groupBy(inFile, ({ line }) => line)].map(
      ([line, [first]]) => `${first?.path}:${line}  ${first?.text}`,
    ),
  );
}

const MAX_EXCERPTS = 2;
const EXCERPT_LENGTH = 60;

/** One row for each file, with any other spelling. The first few show how the name is used there. */
export function mentionRows(symbols: readonly { name: string }[]) {
  const names = new Set(symbols.map(({ name }) => name));
  const markOf = ({ spelling, context }: Mention) =>
    (names.has(spelling) ? "" : ` ${spelling}`) + (context === "comment" ? " (comment)" : "");
  let excerpts = 0;

  return (items: readonly (Mention & { text: string })[]): string[] =>
    withAlikeFolded(items, (inFile) => {
      const [first] = inFile;
      // A line that has the name in several spellings is listed once.
      const lines = uniqueBy(inFile, ({ line }) => line);
      const parts = [...groupBy(lines, markOf)].map(([mark, group]) => `:${linesOf(group)}${mark}`);
      const isShown =
        first && !first.test && ["string", "file"].includes(first.context) && excerpts++ < MAX_EXCERPTS;
      return [first?.path + parts.join(", ") + (isShown ? `  ${around(first.text, first.spelling)}` : "")];
    });
}

/** The rows of each file, where files that are like the one before them are only named. */
function withAlikeFolded<Item extends Row & { context?: string; spelling?: string; access?: string }>(
  items: readonly Item[],
  rowsOf: (inFile: readonly Item[]) => string[],
): string[] {
  const alike = alikePaths(
    items.filter(
      ({ context, path }) =>
        context === "file" || context === "prose" || (context === "comment" && localeFileAt(path)),
    ),
  );
  for (const { path, access } of items) if (access) alike.delete(path);
  const groups = groupBy(byPath(items), ([path, inFile]) =>
    alike.has(path)
      ? `${homeOf(path)}/ ${[...new Set(inFile.map(({ spelling }) => spelling))].join()}`
      : path,
  );
  return [...groups.values()].flatMap(([first, ...others]) => {
    const beside = others.map(([path, inFile]) => `${shortPath(path, first?.[0] ?? "")}:${linesOf(inFile)}`);
    const isApart = others.some(([path]) => folderOf(path) !== folderOf(first?.[0] ?? ""));
    return [
      ...rowsOf(first?.[1] ?? []),
      ...(beside.length > 0
        ? [`  and ${isApart ? "in other languages" : "beside it"}: ${beside.join(" ")}`]
        : []),
    ];
  });
}

/** A translation that differs from the first file only by its language's folder is named by that language. */
function shortPath(path: string, first: string): string {
  if (folderOf(path) === folderOf(first)) return fileNameOf(path);
  const locale = localeFileAt(path);
  return locale && locale.set === localeFileAt(first)?.set ? locale.language : path;
}

function around(text: string, word: string): string {
  const start = Math.max(0, Math.min(text.indexOf(word) - EXCERPT_LENGTH / 3, text.length - EXCERPT_LENGTH));
  return (start > 0 ? "…" : "") + clip(text.slice(start), EXCERPT_LENGTH);
}
