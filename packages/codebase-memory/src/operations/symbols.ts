import { clip, counted, renderPage } from "@amk/core/output";
import { defineOperation, field } from "@amk/core/skill";
import * as v from "valibot";
import type { CodebaseMemory } from "../engine/codebase-memory.js";
import { SYMBOL_KINDS } from "../facts/symbol-kinds.js";
import type { SymbolSource } from "../queries/show.js";
import { NARROW_SYMBOL, symbolField, symbolLine, unknownSymbol } from "./shared.js";

export const def = defineOperation({
  name: "def",
  description: "Where a symbol is defined, with its signature.",
  effect: "read",
  input: { symbol: symbolField, ...field.paging(20) },
  positionals: ["symbol"],
  run: (memory: CodebaseMemory, { symbol, ...paging }, { cwd }) => memory.def(symbol, { ...paging, cwd }),
  render(found, { symbol, offset }) {
    if (found.total === 0) return unknownSymbol(symbol, found.suggestions);
    return renderPage(found, symbolLine, { offset, narrow: NARROW_SYMBOL }).join("\n");
  },
});

const SOURCE_BYTES = 12_000;
const SOURCE_LINE_LENGTH = 400;

export const show = defineOperation({
  name: "show",
  description: "The source of one symbol, read from its file.",
  effect: "read",
  input: { symbol: symbolField, ...field.paging(3) },
  positionals: ["symbol"],
  run: (memory: CodebaseMemory, { symbol, ...paging }, { cwd }) => memory.show(symbol, { ...paging, cwd }),
  render(found, { symbol, offset }) {
    if (found.total === 0) return unknownSymbol(symbol, found.suggestions);
    const share = SOURCE_BYTES / Math.min(Math.max(found.items.length, 1), 10);
    const options = { offset, narrow: NARROW_SYMBOL, maxBytes: SOURCE_BYTES + 3_000 };
    return renderPage(found, (item) => sourceBlock(item, share), options).join("\n");
  },
});

function sourceBlock(
  { path, startLine, endLine, kind, qualifiedName, source }: SymbolSource,
  maxBytes: number,
): string {
  const all = source.split("\n");
  const lines: string[] = [];
  let bytes = 0;
  for (const line of all.map((each) => clip(each, SOURCE_LINE_LENGTH))) {
    bytes += Buffer.byteLength(line) + 1;
    if (bytes > maxBytes) break;
    lines.push(line);
  }

  const left = all.length - lines.length;
  const rest = `… ${counted(left, "more line")}: read ${path}:${endLine - left + 1}-${endLine}, or show one member`;
  return [
    `${path}:${startLine}-${endLine}  ${kind} ${qualifiedName}`,
    ...lines,
    ...(left > 0 ? [rest] : []),
  ].join("\n");
}

export const find = defineOperation({
  name: "find",
  description: "Symbols that match plain words, best first. Searches names, paths and doc comments.",
  effect: "read",
  input: {
    words: field.text("What the code does or is called"),
    kind: v.optional(field.choice("Only symbols of this kind", SYMBOL_KINDS)),
    ...field.paging(10),
  },
  positionals: ["words"],
  run: (memory: CodebaseMemory, { words, ...options }) => memory.find(words, options),
  render(found, { offset }) {
    if (found.total === 0)
      return "No name, path or doc comment has those words. Bodies are not searched: try grep.";
    return renderPage(found, symbolLine, { offset, narrow: "narrow with --kind or more words" }).join("\n");
  },
});
