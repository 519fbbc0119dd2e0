import { clip, counted, renderPage, shellWord } from "@amk/core/output";
import { defineOperation, field } from "@amk/core/skill";
import * as v from "valibot";
import type { CodebaseMemory } from "../engine/codebase-memory.js";
import type { Definition, Definitions } from "../features/definitions.js";
import type { DependencySymbol } from "../features/dependency-symbols.js";
import type { SymbolSource } from "../features/show.js";
import {
  fateRemark,
  indent,
  kindField,
  kindWord,
  moduleField,
  NARROW_SYMBOL,
  notes,
  symbolField,
  symbolLine,
  unknownSymbol,
} from "./shared.js";

export const def = defineOperation({
  name: "def",
  description: "Where a symbol is defined, with its signature, supertypes, subtypes and overrides.",
  effect: "read",
  input: { symbol: symbolField, ...field.paging(20) },
  positionals: ["symbol"],
  run: (memory: CodebaseMemory, { symbol, ...paging }, { cwd }) => memory.def(symbol, { ...paging, cwd }),
  render(found, { symbol, offset }) {
    const inText = offset === 0 ? inTextLines(found, symbol) : [];
    if (found.dependencies.length > 0)
      return [
        ...found.dependencies.slice(0, RELATIVES).map((each) => dependencyLine(symbol, each)),
        ...inText,
        ...notes(found.limits),
      ].join("\n");
    if (found.total === 0 && inText.length > 0)
      return [
        `No symbol "${symbol}" is indexed, but that is the name of:`,
        ...inText.map(indent),
        ...notes(found.limits),
      ].join("\n");
    if (found.total === 0) return unknownSymbol(symbol, found.suggestions, found.limits);
    // When many symbols have the name, the reader must first choose one of them.
    const room = found.total === 1 ? RELATIVES : found.total <= 3 ? RELATIVES / 2 : 0;
    const block = (each: Definition) =>
      [
        symbolLine(each),
        ...(room > 0 ? columnLines(each) : []).map(indent),
        ...relativeLines(each, room).map(indent),
      ].join("\n");
    return [...renderPage(found, block, { offset, narrow: NARROW_SYMBOL }), ...inText].join("\n");
  },
});

function inTextLines({ inText = [] }: Definitions, name: string): string[] {
  const rows = inText
    .slice(0, RELATIVES / 2)
    .map(({ kind, path, line }) =>
      line === undefined ? `${path}  file` : `${path}:${line}  ${kind} ${name}`,
    );
  return inText.length > rows.length
    ? [...rows, `… ${inText.length - rows.length} more: --json lists them`]
    : rows;
}

function dependencyLine(symbol: string, found: DependencySymbol): string {
  const { from, version, manifest, certain, files, path, line } = found;
  const home = found.package
    ? `${certain ? "in" : "probably in"} the package ${[found.package, version].filter(Boolean).join(" ")} (${manifest})`
    : "outside the project, in no package that a manifest lists";
  return `${symbol} is ${home}. It comes from ${from} in ${counted(files, "file")}, first at ${path}:${line}.`;
}

function columnLines({ columns }: Pick<Definition, "columns">): string[] {
  return columns ? [clip(`columns today: ${columns.map(({ name }) => name).join(", ")}`, 3_000)] : [];
}

const RELATIVES = 20;
const RELATIVE_TITLES = [
  ["supertypes", "supertype"],
  ["subtypes", "subtype"],
  ["overrides", "overrides"],
  ["overriddenBy", "overridden by"],
] as const;

function relativeLines(definition: Definition, room: number): string[] {
  return RELATIVE_TITLES.flatMap(([key, title]) => {
    const { items = [], total = 0 } = room > 0 ? (definition[key] ?? {}) : {};
    const rows = items
      .slice(0, room)
      .map(({ path, line, qualifiedName }) => `${title} ${path}:${line}  ${qualifiedName}`);
    return total > rows.length
      ? [...rows, `… ${total - rows.length} more: --json lists up to --limit`]
      : rows;
  });
}

const SOURCE_BYTES = 12_000;
const SOURCE_LINE_LENGTH = 400;

export const show = defineOperation({
  name: "show",
  description: "The source of one symbol, read from its file. A long one gives its outline.",
  effect: "read",
  input: {
    symbol: symbolField,
    lines: v.optional(field.text("Only these lines, as 120-160, or all")),
    ...field.paging(3),
  },
  positionals: ["symbol"],
  run: (memory: CodebaseMemory, { symbol, ...paging }, { cwd }) => memory.show(symbol, { ...paging, cwd }),
  render(found, { symbol, offset }) {
    if (found.total === 0) return unknownSymbol(symbol, found.suggestions, found.limits);
    const share = SOURCE_BYTES / Math.min(Math.max(found.items.length, 1), 10);
    const options = { offset, narrow: NARROW_SYMBOL, maxBytes: SOURCE_BYTES + 3_000 };
    return renderPage(
      found,
      (item) => (item.outline ? outlineBlock(item) : sourceBlock(item, share)),
      options,
    ).join("\n");
  },
});

function outlineBlock(symbol: SymbolSource): string {
  const { path, startLine, endLine, qualifiedName, signature, fate, outline = [] } = symbol;
  const last = outline.at(-1) ?? symbol;
  const target = shellWord(`${path}#${qualifiedName}`);
  return [
    `${path}:${startLine}-${endLine}  ${kindWord(symbol)} ${qualifiedName}${fateRemark(fate)}: an outline of its ${endLine - startLine + 1} lines`,
    signature,
    ...outline.map((part) => indent(`${part.line}-${part.endLine}  ${part.text}`)),
    `For a part: amk show ${target} --lines ${last.line}-${last.endLine}. For the whole: --lines all`,
    ...columnLines(symbol),
  ].join("\n");
}

function sourceBlock(
  { path, line, startLine, kind, qualifiedName, source, fate, columns }: SymbolSource,
  maxBytes: number,
): string {
  const all = source.split("\n");
  const lines: string[] = [];
  let bytes = 0;
  for (const text of all.map((each) => clip(each, SOURCE_LINE_LENGTH))) {
    bytes += Buffer.byteLength(text) + 1;
    if (bytes > maxBytes) break;
    lines.push(text);
  }

  const left = all.length - lines.length;
  const endLine = startLine + all.length - 1;
  const rest = `… ${counted(left, "more line")}: --lines ${endLine - left + 1}-${endLine}`;
  return [
    `${path}:${startLine}-${endLine}  ${kindWord({ kind, path, line })} ${qualifiedName}${fateRemark(fate)}`,
    ...lines,
    ...(left > 0 ? [rest] : []),
    ...columnLines({ columns }),
  ].join("\n");
}

export const find = defineOperation({
  name: "find",
  description:
    "Symbols that match plain words, best first. Searches names, bodies, strings, comments and paths.",
  effect: "read",
  input: {
    words: field.text("What the code does or is called"),
    kind: kindField,
    ...field.paging(10),
  },
  positionals: ["words"],
  run: (memory: CodebaseMemory, { words, ...options }) => memory.find(words, options),
  render(found, { offset }) {
    const documents = found.documents?.map(({ path, line, text }) => `${path}:${line}  ${text}`) ?? [];
    if (found.total + documents.length === 0)
      return 'No symbol has those words. For text outside symbols, try "amk uses".';
    return [
      ...renderPage(found, symbolLine, { offset, narrow: "narrow with --kind or more words" }),
      ...(documents.length > 0 ? ["In documents and build files:", ...documents] : []),
    ].join("\n");
  },
});

export const search = defineOperation({
  name: "search",
  description: "Symbols whose names match a regular expression. Case counts only if it has a capital.",
  effect: "read",
  input: {
    pattern: field.text("A JavaScript regular expression, tried on name and on Class.name"),
    kind: kindField,
    module: moduleField,
    ...field.paging(30),
  },
  positionals: ["pattern"],
  run: (memory: CodebaseMemory, { pattern, ...options }, { cwd }) =>
    memory.search(pattern, { ...options, cwd }),
  render(found, { offset }) {
    if (found.total === 0) return 'No symbol\'s name matches. For text in bodies, try "amk uses".';
    return renderPage(found, symbolLine, { offset, narrow: "narrow with --kind or --module" }).join("\n");
  },
});
