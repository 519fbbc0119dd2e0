// The outline of a symbol that is too long to read whole.
import { clip, oneLine } from "@amk/core/output";
import type { Model, SymbolRow } from "../model/model.js";
import { COMMENT_LINE } from "../model/project-text.js";
import { fileIdOf } from "../facts/symbol-ids.js";
import { groupBy } from "../model/lists.js";
import { isAssignedField, isGeneratedAccessor, ownerNameOf, symbolsIn } from "../model/symbols.js";

export interface Part {
  line: number;
  endLine: number;
  /** A member's signature, or else the first line that tells the part from the others. */
  text: string;
}

const MAX_PARTS = 24;
const MAX_MEMBERS = 50;
const MIN_BLOCKS = 3;
const TEXT_LENGTH = 80;

/** Its members, if they make up most of it, or else its blocks. `lines` are those of its source. */
export function partsOf(model: Model, symbol: SymbolRow, lines: readonly string[]): Part[] {
  const inFile = symbolsIn(model, fileIdOf(symbol.id));
  const members = inFile.filter(
    (each) =>
      ownerNameOf(each) === symbol.qualifiedName &&
      each.startLine >= symbol.startLine &&
      each.endLine <= symbol.endLine &&
      !isAssignedField(each) &&
      !isGeneratedAccessor(each, inFile),
  );
  const covered = members.reduce((sum, { startLine, endLine }) => sum + endLine - startLine + 1, 0);
  if (members.length < MIN_BLOCKS || 2 * covered < lines.length) return blocksOf(lines, symbol.startLine);

  // Too many members for a row each share rows, which then give only their names.
  const perRow = members.length > MAX_MEMBERS ? Math.ceil(members.length / MAX_PARTS) : 1;
  const rows = groupBy([...members.entries()], ([at]) => Math.floor(at / perRow));
  return [...rows.values()].map((row) => ({
    line: Math.min(...row.map(([, { startLine }]) => startLine)),
    endLine: Math.max(...row.map(([, { endLine }]) => endLine)),
    text: clip(
      row.map(([, each]) => (perRow > 1 ? each.name : each.signature)).join(", "),
      TEXT_LENGTH * Math.min(perRow, 3),
    ),
  }));
}

/** Neighbouring blocks are joined, to keep the outline short. The last stays apart, since a list grows at its end. */
function blocksOf(lines: readonly string[], firstLine: number): Part[] {
  const candidates = blockStarts(lines);
  const size = lines.length / MAX_PARTS;
  const starts: number[] = [];
  for (const start of candidates)
    if (start - (starts.at(-1) ?? -size) >= size || start === candidates.at(-1)) starts.push(start);

  const texts = lines.map(oneLine);
  const copies = groupBy(texts, (text) => text);
  return starts.map((start, at) => {
    const end = starts[at + 1] ?? lines.length;
    const own = texts.slice(start, end);
    const text = own.find((each) => /\p{L}{3}/u.test(each) && copies.get(each)?.length === 1) ?? own[0] ?? "";
    return { line: firstLine + start, endLine: firstLine + end - 1, text: clip(text, TEXT_LENGTH) };
  });
}

/** The lines at the least indentation that cuts the symbol into parts of a readable size, each with its comment. */
function blockStarts(lines: readonly string[]): number[] {
  const openings = [...lines.entries()].filter(
    ([at, text]) =>
      at > 0 &&
      /^\s*[^\s)\]}]/.test(text) &&
      !/^\s*end\b/.test(text) &&
      !COMMENT_LINE.test(lines[at - 1] ?? ""),
  );
  const levels = [...groupBy(openings, ([, text]) => text.search(/\S/))].sort(([a], [b]) => a - b);
  const starts: number[] = [];
  for (const [, level] of levels) {
    for (const [at] of level) starts.push(at);
    starts.sort((a, b) => a - b);
    const isEven = [0, ...starts].every(
      (start, at) => (starts[at] ?? lines.length) - start <= lines.length / MIN_BLOCKS,
    );
    if (isEven) break;
  }
  return starts;
}
