import type { BriefItem, CodePlace } from "@amk/core";
import { clip } from "@amk/core/output";
import { readCellHeadings } from "../../indexer/source-files.js";
import { cellAt, isNotebook } from "../../languages/notebooks.js";
import type { Model, SymbolRow } from "../../model/model.js";
import { ownerNameOf } from "../../model/symbols.js";
import type { Query } from "../rank/query.js";
import type { Ranking, ScoredSymbol } from "../rank/rank.js";
import type { Choice } from "./choose.js";
import { excerptOf, type Span } from "./excerpt.js";

const SIGNATURE_LENGTH = 100;
const LINE_LENGTH = 70;
/** A symbol of up to this many times the room is shown whole, since a gap would cost the reader another call. */
const WHOLE = 1.6;

/** A file in one line: its best symbol, and that symbol's best line, which shows why it is here. */
export function plainItem(model: Model, choice: Choice, query: Query, ranking: Ranking): BriefItem {
  const { best, others } = choice;
  const row = rowOf(model, best);
  const span = spanOf(best, row);
  const [shown] = excerptOf(model, span, query, ranking.words, 1);
  const isBody = shown !== undefined && shown.line !== row?.line && !isNotebook(span.path);
  const head = row && isBody ? row.qualifiedName : headOf(row);
  const text = [head, isBody && `${shown.line}| ${clip(shown.text.trim(), LINE_LENGTH)}`, alsoHere(others)];
  return { ...itemOf(choice, row, span), text: text.filter(Boolean).join(" · ") };
}

/** A file's best symbol, with up to `room` of its lines. */
export function detailedItem(
  model: Model,
  choice: Choice,
  query: Query,
  ranking: Ranking,
  room: number,
): BriefItem {
  const row = rowOf(model, choice.best);
  const span = spanOf(choice.best, row);
  const { path, line, endLine } = span;
  const isWhole = endLine - line < WHOLE * room;
  const lines = excerptOf(model, span, query, ranking.words, isWhole ? Infinity : room);
  const head = row && lines[0]?.line === row.line ? `${row.kind} ${row.qualifiedName}` : headOf(row);
  const unseen = choice.others.filter((other) => !lines.some((each) => each.line === other.row?.line));
  // In a notebook, lines are counted within their cell.
  const shift = isNotebook(path) ? (cellAt(readCellHeadings(model.root, path), line)?.heading ?? 0) : 0;
  return {
    ...itemOf(choice, row, span),
    text: row && !isWhole && !isNotebook(path) ? `${head} (part; it ends at line ${endLine})` : head,
    excerpt: lines.map((each) => ({ ...each, line: each.line - shift })),
    details: unseen.length > 0 ? [alsoHere(unseen)] : [],
  };
}

function rowOf(model: Model, { id, row }: ScoredSymbol): SymbolRow | undefined {
  return row ?? model.symbols.where({ ids: [id] })[0];
}

/** A symbol is taken whole. Of a file's top level, only the passage that matched is. */
function spanOf(
  { match: { home, position, lines: marked = [] } }: ScoredSymbol,
  row: SymbolRow | undefined,
): Span {
  const { path } = home.file;
  if (row) return { path, line: row.line, endLine: row.endLine, marked };
  const line = position === undefined ? 1 : home.terms.line(position);
  const endLine = position === undefined ? 1 : line + home.terms.lineCount(position) - 1;
  const [first] = marked;
  const isElsewhere = first !== undefined && (first < line || first > endLine);
  return isElsewhere
    ? { path, line: Math.max(1, first - 2), endLine: first + 2, marked }
    : { path, line, endLine, marked };
}

function itemOf(
  { others }: Choice,
  row: SymbolRow | undefined,
  { path, line }: Span,
): Omit<BriefItem, "text"> {
  const code = [
    row ? placeOf(row) : { path, line },
    ...others.flatMap((each) => (each.row ? placeOf(each.row) : [])),
  ];
  return { place: `${path}:${line}`, freshness: "current", code };
}

function headOf(row: SymbolRow | undefined): string {
  if (!row) return "(top level)";
  const owner = ownerNameOf(row);
  return (
    clip(row.signature, SIGNATURE_LENGTH) + (owner && !row.signature.includes(owner) ? ` in ${owner}` : "")
  );
}

/** A line of a notebook gets its cell only beside its path. */
function alsoHere(others: readonly ScoredSymbol[]): string {
  const places = others.flatMap(({ row }) =>
    row ? `${row.qualifiedName}${isNotebook(row.path) ? ` ${row.path}` : ""}:${row.line}` : [],
  );
  return places.length > 0 ? `also here: ${places.join(", ")}` : "";
}

function placeOf({ path, line, qualifiedName }: SymbolRow): CodePlace {
  return { path, line, symbol: qualifiedName };
}
