import { AmkError } from "@amk/core";
import { page, type Page, type PageRequest } from "@amk/core/output";
import { readCellHeadings, readProjectSource } from "../indexer/source-files.js";
import { cellAt, isNotebook } from "../languages/notebooks.js";
import { lookUpSymbol } from "../model/lookup.js";
import { missingMember } from "../model/missing-member.js";
import type { Model, SymbolRow } from "../model/model.js";
import { columnsOf, withFate, type SymbolWithFate, type TableColumn } from "../model/schema/tables.js";
import { redactLines } from "../model/text/redact-lines.js";
import { partsOf, type Part } from "./parts.js";

export interface ShowOptions extends PageRequest {
  /** Only these lines of its file, such as `120-160`, or `all` for the whole of a long symbol. */
  lines?: string;
}

export interface SymbolSource extends SymbolWithFate {
  /** For a table: its columns after all migrations. */
  columns?: TableColumn[];
  /** Where `source` begins: at its decorators or first overload, or at the first line that was asked for. */
  startLine: number;
  /** Read from the file, with secrets removed. */
  source: string;
  /** The parts of a long symbol, unless lines were asked for. */
  outline?: Part[];
}

export interface Sources extends Page<SymbolSource> {
  suggestions: string[];
  /** Present if the symbol is a member that its owner lacks. */
  limits?: string[];
}

/** A symbol is long if it passes both. */
const LONG = { lines: 150, characters: 5_000 };

export function show(model: Model, symbol: string, { lines: wanted, ...request }: ShowOptions): Sources {
  const range = readRange(wanted ?? "all");
  const { matches, suggestions } = lookUpSymbol(model, symbol);
  const parts = matches.map((row) => ({ row, ...within(model, row, range) }));
  const { items, total } = page(
    parts.filter(({ from, to }) => from <= to),
    request,
  );
  if (total === 0 && parts[0]) throw badRange(`${symbol} has none of the lines ${wanted}.`, parts[0].whole);

  const sources = items.map(({ row, from, to }) => {
    const all = readProjectSource(model.root, row.path, Infinity).split("\n");
    // The whole is redacted, so that a part which starts inside a secret does not show the rest of it.
    const lines = redactLines(all.slice(row.startLine - 1, row.endLine));
    const source = lines.slice(from - row.startLine, to - row.startLine + 1).join("\n");
    const columns = columnsOf(model, row);
    const isLong = wanted === undefined && lines.length > LONG.lines && source.length > LONG.characters;
    return {
      ...withFate(model, row),
      ...(columns && { columns }),
      startLine: from,
      source,
      ...(isLong && { outline: partsOf(model, row, lines) }),
    };
  });
  const missing = matches.length === 0 && missingMember(model, symbol);
  return { items: sources, total, suggestions, ...(missing && { limits: [missing.note] }) };
}

function readRange(text: string): [number, number] {
  if (text === "all") return [0, Infinity];
  const [, first, dash, last] = /^\s*(\d+)\s*(?:([-:,])\s*(\d*))?\s*$/.exec(text) ?? [];
  const range: [number, number] = [Number(first), dash ? Number(last || Infinity) : Number(first)];
  if (range[0] <= range[1]) return range;
  throw badRange(`${JSON.stringify(text)} is not a range of lines.`, "120-160");
}

/** In a notebook, the range counts the lines of the symbol's cell. */
function within(
  model: Model,
  { path, line, startLine, endLine }: SymbolRow,
  [first, last]: [number, number],
) {
  const shift = isNotebook(path) ? (cellAt(readCellHeadings(model.root, path), line)?.heading ?? 0) : 0;
  return {
    from: Math.max(startLine, first + shift),
    to: Math.min(endLine, last + shift),
    whole: `${startLine - shift}-${endLine - shift}`,
  };
}

function badRange(message: string, example: string): AmkError {
  return new AmkError("invalid_input", message, {
    kind: "usage",
    hint: `Give lines of the file, such as --lines ${example}, or --lines all.`,
  });
}
