// Cuts a file into the passages that are ranked: source by its symbols, and a document by its headings.
import { tokenize } from "@amk/core/search";
import { readMarkdown } from "@amk/core/text";
import { COMMENT_LINE } from "../facts/comment-line.js";
import { documentationTerms } from "../facts/documentation-terms.js";
import { wholeNameTerms, type Passage } from "../facts/passage-terms.js";
import { SLOTS_PER_FILE } from "../facts/symbol-ids.js";
import type { SymbolKind } from "../facts/symbol-kinds.js";
import type { SymbolTerms } from "../store/symbols.js";

/** A longer symbol has several passages, so that its words count only where they stand together. */
const MAX_LINES = 60;
const VALUE_KINDS = new Set<SymbolKind>(["property", "variable", "constant"]);
const VALUE_WEIGHT = 0.85;
const LOCAL_WEIGHT = 0.7;

type Heading = Omit<Passage, "lines">;

const TOP_LEVEL: Heading = { slot: 0, line: 1, name: [], owner: [], documentation: [], weight: VALUE_WEIGHT };

/** `symbols` are in source order, each before its members. A line belongs to the innermost that has a body. */
export function sourcePassages(text: string, symbols: readonly SymbolTerms[]): Passage[] {
  const lines = text.split("\n");
  const owners = lines.map(() => TOP_LEVEL);
  const around: SymbolTerms[] = [];
  const headings = symbols.map((symbol) => {
    const { startLine, endLine, kind, isLocal } = symbol;
    const heading = headingOf(symbol, text);
    while ((around.at(-1)?.endLine ?? Infinity) < startLine) around.pop();
    // The line that assigns a variable or a field within a function is a line of that function.
    const isInFunction = around.some((each) => each.kind === "function" || each.kind === "method");
    if (VALUE_KINDS.has(kind) && (isLocal || isInFunction)) return heading;

    let start = startLine - 1;
    while (start > 0 && COMMENT_LINE.test(lines[start - 1] ?? "")) start--;
    owners.fill(heading, start, endLine);
    around.push(symbol);
    return heading;
  });
  return cut(lines, owners, headings);
}

function headingOf(
  { id, name, kind, line, isLocal, qualifiedName, documentation }: SymbolTerms,
  text: string,
): Heading {
  const qualified = tokenize(qualifiedName).filter(Boolean);
  const ownFrom = Math.max(0, qualified.length - tokenize(name).length);
  return {
    slot: id % SLOTS_PER_FILE,
    line,
    name: [...qualified.slice(ownFrom), ...wholeNameTerms(name)],
    owner: qualified.slice(0, ownFrom),
    documentation: documentationTerms(documentation, text),
    weight: (VALUE_KINDS.has(kind) ? VALUE_WEIGHT : 1) * (isLocal ? LOCAL_WEIGHT : 1),
  };
}

export function documentPassages(path: string, lines: readonly string[]): Passage[] {
  const opening = { ...TOP_LEVEL, weight: 1 };
  const owners = lines.map(() => opening);
  const sections = sectionsOf(path, lines);
  const around: Section[] = [];
  for (const [at, section] of sections.entries()) {
    const { line, level, title } = section;
    while ((around.at(-1)?.level ?? 0) >= level) around.pop();
    const owner = tokenize(around.map((each) => each.title).join(" "));
    const end = (sections[at + 1]?.line ?? Infinity) - 1;
    owners.fill({ ...TOP_LEVEL, line, name: tokenize(title), owner, weight: 1 }, line - 1, end);
    around.push(section);
  }
  return cut(lines, owners, []);
}

export interface Section {
  line: number;
  level: number;
  title: string;
}

const UNDERLINE = /^([=\-~^"*+#])\1{2,}\s*$/;

/** The headings of Markdown, AsciiDoc, and of reStructuredText or plain text that underlines them. */
export function sectionsOf(path: string, lines: readonly string[]): Section[] {
  if (/\.(mdx?|markdown)$/i.test(path)) {
    return readMarkdown(lines).flatMap((block) =>
      block.kind === "heading"
        ? { line: block.start + 1, level: block.level, title: block.lines.join(" ") }
        : [],
    );
  }
  const marks: string[] = [];
  return lines.flatMap((text, at) => {
    const [, signs, title] = /^(={1,6}) (\S.*)/.exec(text) ?? [];
    if (signs && title) return { line: at + 1, level: signs.length, title };
    const mark = UNDERLINE.exec(lines[at + 1] ?? "")?.[1];
    if (!mark || !/^\s?[\p{L}\p{N}`]/u.test(text)) return [];
    if (!marks.includes(mark)) marks.push(mark);
    return { line: at + 1, level: marks.indexOf(mark) + 1, title: text.trim() };
  });
}

/** Each of `named` gets a passage even if it owns no line, so that its name can be found. */
function cut(lines: readonly string[], owners: readonly Heading[], named: readonly Heading[]): Passage[] {
  const passages: Passage[] = [];
  const owning = new Set<Heading>();
  let start = 0;
  for (const [at, heading] of owners.entries()) {
    if (owners[at + 1] === heading && at + 1 - start < MAX_LINES) continue;
    const own = lines.slice(start, at + 1);
    if (own.some((text) => /[\w\u0080-\uffff]/.test(text))) {
      passages.push({ ...heading, line: start + 1, lines: own });
      owning.add(heading);
    }
    start = at + 1;
  }
  for (const heading of named) if (!owning.has(heading)) passages.push({ ...heading, lines: [] });
  return passages;
}
