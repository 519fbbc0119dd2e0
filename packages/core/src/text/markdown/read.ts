// The one reader of Markdown's block structure: CommonMark's, with GitHub's tables. Hooks read notes, and cannot afford
// the time that a full parser takes to load.
import type { Container, Leaf, MarkdownBlock } from "./block.js";

export interface MarkdownOptions {
  /**
   * By default the text is read as people mean it: indentation makes no code, and only comments and lone layout tags
   * are HTML. With this, it is read as it will be rendered once its tags are escaped.
   */
  asRendered?: boolean;
}

const MAX_DEPTH = 20;
const QUOTE = /^ {0,3}> ?/;
const ITEM = /^ {0,3}(?:([-*+])|(\d{1,9})([.)]))(?: {1,4}(?=[^ ])| |$)/;
const RULE = /^ {0,3}(?:(?:- *){3,}|(?:\* *){3,}|(?:_ *){3,})$/;
const HEADING = /^ {0,3}(#{1,6})(?:[ \t]|$)/;
const UNDERLINE = /^ {0,3}(?:=+|-+)[ \t]*$/;
const FENCE = /^(?:`{3,}(?![^`]*`)|~{3,})/;
const LAYOUT_TAG = /^ {0,3}<\/?(?:details|summary|div|p)[\s>]/i;
const DEFINITION = /^ {0,3}\[[^\][]+\]: *[^\s]+(?: +["'(].*["')])?$/;

/** The lines must have no line endings. */
export function readMarkdown(
  lines: readonly string[],
  { asRendered = false }: MarkdownOptions = {},
): MarkdownBlock[] {
  const reader = new BlockReader(asRendered);
  for (const [at, line] of lines.entries()) reader.read(withoutLeadingTabs(line.replace(/\r$/, "")), at);
  return reader.blocks;
}

/** The blocks that hold no others, in order. */
export function leafBlocks(blocks: readonly MarkdownBlock[]): Leaf[] {
  return blocks.flatMap((block) => ("children" in block ? leafBlocks(block.children) : block));
}

/** For each line, whether it belongs to a fenced block of code. The fences themselves count. */
export function fencedLines(lines: readonly string[]): boolean[] {
  const fenced = lines.map(() => false);
  for (const { kind, start, end } of leafBlocks(readMarkdown(lines)))
    if (kind === "fence") fenced.fill(true, start, end);
  return fenced;
}

class BlockReader {
  readonly blocks: MarkdownBlock[] = [];
  /** The containers that the last line was in, outermost first. `prefix` continues one on a later line. */
  #open: { block: Container; prefix: string }[] = [];
  /** The block that the next line may continue. */
  #leaf: Leaf | undefined;

  constructor(private readonly asRendered: boolean) {}

  read(line: string, at: number): void {
    const { depth, rest } = this.#enterOpen(line);
    const isWithin = depth === this.#open.length;
    if (!(isWithin && this.#continuesLeaf(rest, at)) && !this.#continuesParagraph(rest, at, isWithin)) {
      this.#open.length = depth;
      this.#start(this.#enterNew(rest, at), at, isWithin && this.#leaf?.kind === "row" && !isContainer(rest));
    }
    for (const { block } of this.#open) block.end = at + 1;
  }

  /** How many of the open containers the line goes on with, and its text without their marks. */
  #enterOpen(line: string): { depth: number; rest: string } {
    let [depth, rest] = [0, line];
    for (const { block, prefix } of this.#open) {
      if (block.kind === "quote") {
        if (!QUOTE.test(rest)) break;
        rest = rest.replace(QUOTE, "");
      } else if (rest.trim() === "" ? block.children.length > 0 : rest.startsWith(prefix))
        rest = rest.slice(prefix.length);
      else break;
      depth++;
    }
    return { depth, rest };
  }

  #enterNew(line: string, at: number): string {
    let rest = line;
    while (this.#open.length < MAX_DEPTH && isContainer(rest)) {
      const [mark = "", bullet, number, delimiter = ""] = QUOTE.exec(rest) ?? ITEM.exec(rest) ?? [];
      const span = { start: at, end: at + 1, children: [] };
      const block: Container = mark.includes(">")
        ? { ...span, kind: "quote" }
        : {
            ...span,
            kind: "item",
            marker: bullet ?? delimiter,
            number: number === undefined ? undefined : Number(number),
          };
      this.#siblings.push(block);
      const width = Math.max(mark.length, mark.trimEnd().length + 1);
      this.#open.push({ block, prefix: block.kind === "quote" ? "> " : " ".repeat(width) });
      rest = rest.slice(mark.length);
    }
    return rest;
  }

  get #siblings(): MarkdownBlock[] {
    return this.#open.at(-1)?.block.children ?? this.blocks;
  }

  /** Takes a line of an open fence or comment, or one that turns the paragraph above into a heading or a table. */
  #continuesLeaf(line: string, at: number): boolean {
    const leaf = this.#leaf;
    if (leaf?.kind === "fence" && !leaf.isClosed) {
      const marks = this.#fenceOf(line);
      leaf.isClosed = marks === line.trim() && marks.startsWith(leaf.closing.replace(/^[> ]*/, ""));
      if (!leaf.isClosed) leaf.lines.push(line);
    } else if (leaf?.kind === "comment" && !leaf.isClosed) {
      leaf.isClosed = line.includes("-->");
      leaf.lines.push(line);
    } else if (leaf?.kind === "paragraph" && UNDERLINE.test(line)) {
      this.#siblings.pop();
      this.#add({ ...leaf, kind: "heading", level: line.includes("=") ? 1 : 2, end: at + 1 });
    } else if (leaf?.kind === "paragraph" && isDelimiterRow(line, leaf.lines.at(-1) ?? "")) {
      const lines = leaf.lines.splice(-1);
      if (--leaf.end === leaf.start) this.#siblings.pop();
      this.#add({
        kind: "row",
        start: at - 1,
        end: at + 1,
        lines,
        isHeader: true,
        cells: cellsOf(lines.join("")),
      });
      return true;
    } else return false;
    leaf.end = at + 1;
    return true;
  }

  /** A wrapped line need not repeat the marks of its containers. */
  #continuesParagraph(line: string, at: number, isWithin: boolean): boolean {
    const leaf = this.#leaf;
    if (leaf?.kind !== "paragraph" || line.trim() === "" || this.#markedLeaf(line, at)) return false;
    // A wrapped sentence may start with a year and a full stop, so only the number 1 starts a list there.
    const item = ITEM.exec(line);
    const isProse =
      isWithin && item && (Number(item[2] ?? 1) !== 1 || line.slice(item[0].length).trim() === "");
    if (isContainer(line) && !isProse) return false;
    leaf.lines.push(line);
    leaf.end = at + 1;
    return true;
  }

  #start(line: string, at: number, isInTable: boolean): void {
    this.#leaf = undefined;
    if (line.trim() === "") return;
    const span = { start: at, end: at + 1, lines: [line] };
    const marked = this.#markedLeaf(line, at);
    if (marked) this.#add(marked);
    else if (this.asRendered && line.startsWith("    ")) this.#add({ ...span, kind: "indented-code" });
    else if (isInTable) this.#add({ ...span, kind: "row", isHeader: false, cells: cellsOf(line) });
    else
      this.#add({
        ...span,
        kind: !this.asRendered && DEFINITION.test(line.trimEnd()) ? "definition" : "paragraph",
      });
  }

  /** The block that a line starts by its marks. Each of these ends a paragraph. */
  #markedLeaf(line: string, at: number): Leaf | undefined {
    const span = { start: at, end: at + 1, lines: [line] };
    const fence = this.#fenceOf(line);
    if (fence !== undefined) {
      const closing = this.#open.map(({ prefix }) => prefix).join("") + fence;
      return { ...span, kind: "fence", lines: [], isClosed: false, closing };
    }
    const [mark, hashes] = HEADING.exec(line) ?? [];
    if (mark && hashes) {
      const text = line
        .slice(mark.length)
        .trim()
        .replace(/(?:^|[ \t])#+$/, "")
        .trimEnd();
      return { ...span, kind: "heading", level: hashes.length, lines: [text] };
    }
    if (RULE.test(line)) return { ...span, kind: "rule" };
    if (this.asRendered) return undefined;
    if (/^ {0,3}<!--/.test(line)) return { ...span, kind: "comment", isClosed: line.includes("-->") };
    return LAYOUT_TAG.test(line) && line.trimEnd().endsWith(">")
      ? { ...span, kind: "layout-tag" }
      : undefined;
  }

  #fenceOf(line: string): string | undefined {
    return this.asRendered && line.startsWith("    ") ? undefined : FENCE.exec(line.trimStart())?.[0];
  }

  #add(leaf: Leaf): void {
    this.#siblings.push((this.#leaf = leaf));
  }
}

function isContainer(line: string): boolean {
  return QUOTE.test(line) || (ITEM.test(line) && !RULE.test(line));
}

function isDelimiterRow(line: string, header: string): boolean {
  if (!header.includes("|") || !/^ {0,3}[|:-]/.test(line) || ITEM.test(line)) return false;
  const cells = cellsOf(line);
  return cells.every((cell) => /^:?-+:?$/.test(cell)) && cells.length === cellsOf(header).length;
}

function cellsOf(row: string): string[] {
  const inner = row.trim().replace(/^\||(?<!\\)\|$/g, "");
  return inner.split(/(?<!\\)\|/).map((cell) => cell.replaceAll("\\|", "|").trim());
}

/** Indentation is counted in columns, with a tab stop at every fourth. */
function withoutLeadingTabs(line: string): string {
  if (!line.includes("\t")) return line;
  return line.replace(/^[ \t>*+\d.)-]+/, (marks) =>
    marks.split("\t").reduce((text, next) => text + " ".repeat(4 - (text.length % 4)) + next),
  );
}
