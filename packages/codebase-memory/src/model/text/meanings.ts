// Joins the matches of a text search with the index, by line and column.
import { OCCURRENCE_ROLES, type Occurrence } from "../../facts/occurrences.js";
import { fileIdOf } from "../../facts/symbol-ids.js";
import { groupBy } from "../lists.js";
import { memoize } from "../memoize.js";
import type { FileRow, Model, SymbolRow } from "../model.js";
import { classConstructedBy } from "../relatives.js";
import { symbolAround, symbolsIn } from "../symbols.js";
import { contextOf, isMarkupText, type Context } from "./context.js";
import type { Match } from "./search.js";
import { isField, renamesOf } from "./spellings.js";
import { near } from "./text-file.js";

export type Meaning =
  | { is: "occurrence"; occurrences: readonly Occurrence[] }
  | { is: "declaration"; symbol: SymbolRow }
  /** A local variable, a parameter, or a part of the path in an import. */
  | { is: "local" }
  | { is: "text"; context: Context };

export function meaningOf(model: Model, match: Match): Meaning {
  const { source } = match.file;
  if (!source) return { is: "text", context: contextOf(match) };
  const { word, line, columns } = lastWordOf(match);
  const at = <Item>(places: ReadonlyMap<string, Item>) =>
    columns.map((column) => places.get(keyOf(source.id, line, column))).find(Boolean);

  const named = at(occurrencesNamed(model, word));
  if (named) return { is: "occurrence", occurrences: named };
  const symbols = symbolsNamed(model, word).get(source.path) ?? [];
  const onLine = symbols.find((symbol) => symbol.line === line);
  if (onLine && isFirstOnLine(match)) return { is: "declaration", symbol: onLine };
  if (
    localsByLine(model, source.id)
      .get(line)
      ?.some(({ column }) => columns.includes(column)) ||
    isInSpecifier(model, source, match)
  )
    return { is: "local" };

  const context = contextOf(match);
  const tagged = context === "string" ? fieldTaggedAt(model, source, match) : undefined;
  if (tagged) return { is: "declaration", symbol: tagged };
  if (context !== "code") return { is: "text", context };
  // Each overload repeats the name, and in some languages a constructor repeats the name of its class.
  const repeated =
    symbols.find((symbol) => symbol.startLine <= line && line <= symbol.line) ??
    symbolsIn(model, source.id).find(
      (each) => each.line === line && classConstructedBy(model, each)?.name === word,
    );
  if (repeated) return { is: "declaration", symbol: repeated };
  // An import can give any symbol this name.
  const renamed = at(byPlace(occurrencesByLine(model, source.id).get(line) ?? []));
  if (renamed) return { is: "occurrence", occurrences: renamed };
  return { is: "text", context: isMarkupText(match) ? "prose" : context };
}

/** `os.path.join` is recorded where `join` starts, and `$total` or `@total` may be recorded where the mark starts. */
function lastWordOf({ file, offset, line, column, spelling }: Match) {
  const start = spelling.includes(" ") ? 0 : spelling.search(/[^.:\\>]*$/);
  const marks =
    /[$@#:"'`]*$/.exec(file.text.slice(Math.max(0, offset + start - 2), offset + start))?.[0] ?? "";
  const columns = Array.from({ length: marks.length + 1 }, (_, back) => column + start - back);
  return { word: spelling.slice(start), line, columns };
}

const keyOf = (file: number, line: number, column: number) => `${file} ${line} ${column}`;
const byPlace = (occurrences: readonly Occurrence[]) =>
  groupBy(occurrences, ({ enclosing, line, column }) => keyOf(fileIdOf(enclosing), line, column));

const withMarks = (word: string) => [
  ...["", "#", "$", "@", "@@"].map((mark) => mark + word),
  ...["?", "!", "="].map((mark) => word + mark),
];

const symbolsNamed = memoize((model, word: string) =>
  groupBy(model.symbols.where({ names: withMarks(word) }), ({ path }) => path),
);

const occurrencesNamed = memoize((model, word: string) =>
  byPlace([
    ...[...symbolsNamed(model, word).values()]
      .flat()
      .flatMap(({ id }) => model.occurrences.of(id, OCCURRENCE_ROLES)),
    ...model.occurrences.untracedNamed(word, OCCURRENCE_ROLES),
  ]),
);

const occurrencesByLine = memoize((model, file: number) =>
  groupBy(
    [
      ...model.occurrences.tracedIn(file, OCCURRENCE_ROLES),
      ...model.occurrences.untracedIn(file, OCCURRENCE_ROLES),
    ],
    ({ line }) => line,
  ),
);

const localsByLine = memoize((model, file: number) => groupBy(model.localsOf(file), ({ line }) => line));

const importsIn = memoize((model, file: number) =>
  model.imports.inFile(file).filter(({ isTentative }) => !isTentative),
);

/** The field to which a tag or an annotation gives this name. */
function fieldTaggedAt(
  model: Model,
  source: FileRow,
  { file, offset, line, spelling }: Match,
): SymbolRow | undefined {
  if (!renamesOf(source, file.lineNear(offset)).includes(spelling)) return undefined;
  const around = symbolAround(symbolsIn(model, source.id), line);
  return around && isField(around) ? around : undefined;
}

function isFirstOnLine({ file, offset, line, spelling }: Match): boolean {
  const words: string[] =
    file.text.slice(...near(offset, file.startOfLine(line), offset)).match(/\w+/g) ?? [];
  return !words.includes(spelling);
}

function isInSpecifier(model: Model, source: FileRow, { file, offset, line, spelling }: Match): boolean {
  return importsIn(model, source.id).some(({ specifier, line: importedAt }) => {
    if (specifier === spelling && line !== importedAt) return false;
    for (let at = specifier.indexOf(spelling); at >= 0; at = specifier.indexOf(spelling, at + 1))
      if (offset >= at && file.text.startsWith(specifier, offset - at)) return true;
    return false;
  });
}
