import { oneLine } from "@amk/core/output";
import { readMarkdown, type MarkdownBlock } from "@amk/core/text";
import MarkdownIt, { type Token } from "markdown-it";
import { withoutBreaks, withoutLayout, withoutWrappers } from "./html.js";
import { BOX } from "./marks.js";
import { tidy } from "./tidy.js";

/** A piece of a document, however it was wrapped, bulleted or emphasised. */
export interface Block {
  kind: "heading" | "paragraph" | "item" | "row" | "code" | "quote";
  line: number;
  /** On one line, without its box or any markup but backticks and `~~`. */
  text: string;
  /** As it is written from `line` on, less its comments. */
  source: string;
  children: Block[];
  /** A heading's. */
  level?: number;
  /** An item's, in a numbered list. */
  number?: number;
  box?: "ticked" | "empty";
  /** Whether it starts with struck words. */
  isStruck?: boolean;
  /** The name in a comment such as `<!-- amk:problem -->`, on a heading or just below it. */
  mark?: string;
}

export interface Parsed {
  blocks: Block[];
  /** Where a code fence or a comment opens that never closes, and so hides the rest. */
  unclosedAt?: number;
}

/** Whether a line of a paragraph starts something of its own, as when each line is a criterion. */
type Opens = (line: string) => boolean;

// It reads only what is inside a block: emphasis, links, code spans and entities.
const parser = new MarkdownIt({ html: true });

const COMMENT = /<!--.*?(?:-->|$)/gs;
const MARK = /<!--\s*amk:([a-z-]+)\s*-->/;

export function parseBlocks(markdown: string, opens: Opens): Parsed {
  let unclosedAt: number | undefined;

  function convert(written: readonly MarkdownBlock[], container?: Block): Block[] {
    const siblings = container?.children ?? [];
    const addProse = (source: string, line: number) => {
      if (container?.kind === "item" && container.text === "" && siblings.length === 0)
        Object.assign(container, readInline(source), { line });
      // A wrapped item is one item, whatever its lines start with.
      else siblings.push(...paragraphsOf(source, line, container ? () => false : opens));
    };

    for (const [at, block] of written.entries()) {
      const line = block.start + 1;
      if ("children" in block) {
        const number = numberOf(block, written[at - 1], siblings.at(-1));
        const inner = { ...emptyBlock(block.kind, line), number };
        siblings.push(inner);
        convert(block.children, inner);
        continue;
      }
      const source = block.lines.join("\n").trim();
      switch (block.kind) {
        case "heading": {
          const heading = { level: block.level, mark: MARK.exec(source)?.[1] };
          siblings.push({ ...emptyBlock("heading", line), ...readInline(source), ...heading });
          break;
        }
        case "paragraph":
          addProse(source, line);
          break;
        case "row":
          if (!block.isHeader) siblings.push(rowOf(block.cells, line));
          break;
        case "fence":
          siblings.push({ ...emptyBlock("code", line), text: oneLine(source) });
          if (!container && !block.isClosed) unclosedAt = line;
          break;
        case "comment":
        case "layout-tag": {
          const above = siblings.at(-1);
          if (above?.kind === "heading") above.mark ??= MARK.exec(source)?.[1];
          if (/<!--(?!.*-->)/s.test(source)) unclosedAt = line;
          addProse(withoutWrappers(withoutComments(source)), line);
          break;
        }
      }
    }
    return siblings;
  }

  const blocks = convert(readMarkdown(tidy(markdown).split("\n")));
  return { blocks, unclosedAt };
}

/** Authors may number every item "1.", and readers see them count up. */
function numberOf(block: MarkdownBlock, before: MarkdownBlock | undefined, above: Block | undefined) {
  if (block.kind !== "item" || block.number === undefined) return undefined;
  const isSameList = before?.kind === "item" && before.marker === block.marker;
  return Math.max(block.number, isSameList ? (above?.number ?? 0) + 1 : 0);
}

function emptyBlock(kind: Block["kind"], line: number): Block {
  return { kind, line, text: "", source: "", children: [] };
}

function paragraphsOf(source: string, firstLine: number, opens: Opens): Block[] {
  const pieces: { line: number; source: string }[] = [];
  for (const [offset, line] of source.split("\n").entries()) {
    const last = pieces.at(-1);
    if (last && !BOX.test(line.trim()) && !opens(line.replace(/[*_]/g, "").trim()))
      last.source += `\n${line}`;
    else pieces.push({ line: firstLine + offset, source: line });
  }
  return pieces
    .map((piece) => ({ ...emptyBlock("paragraph", piece.line), ...readInline(piece.source) }))
    .filter(({ text }) => text !== "");
}

/** A row reads as an item would: `| AC1 | It retries | [x] |` is a ticked "AC1: It retries". */
function rowOf(written: readonly string[], line: number): Block {
  const cells = written.map((cell) => readInline(withoutBreaks(cell)));
  const filled = cells.filter(({ text }) => text !== "");
  return {
    ...emptyBlock("row", line),
    text: filled.map(({ text }) => text).join(": "),
    source: cells.map(({ source }) => source).join(" | "),
    box: cells.find(({ box }) => box)?.box,
    isStruck: filled[0]?.isStruck,
  };
}

type Inline = Pick<Block, "text" | "source" | "box" | "isStruck">;

function readInline(source: string): Inline {
  const { 0: box = "", groups } = BOX.exec(source.trimStart()) ?? {};
  const parts =
    parser.parseInline(withoutLayout(source.trimStart().slice(box.length)), {})[0]?.children ?? [];
  return {
    text: oneLine(parts.map(textOfPart).join("")),
    source: parts.some(({ type }) => type === "html_inline") ? withoutComments(source) : source,
    box: groups?.ticked ? "ticked" : groups?.empty ? "empty" : undefined,
    isStruck: parts.find(({ type, content }) => type !== "text" || content !== "")?.type === "s_open",
  };
}

function textOfPart({ type, content, markup }: Token, at: number, parts: readonly Token[]): string {
  // `__init__` is a name, not a word in bold.
  if (markup === "__" && /^[a-z][a-z\d_]*$/.test(wordInBold(parts, at))) return markup;
  if (type === "code_inline") return `\`${content}\``;
  if (type === "s_open" || type === "s_close") return "~~";
  if (type === "softbreak" || type === "hardbreak") return " ";
  return type === "html_inline" && content.startsWith("<!--") ? " " : content;
}

/** The text between the mark at `at` and its partner, if nothing else lies there. */
function wordInBold(parts: readonly Token[], at: number): string {
  const step = parts[at]?.nesting ?? 0;
  return parts[at + 2 * step]?.markup === "__" ? (parts[at + step]?.content ?? "") : "";
}

function withoutComments(source: string): string {
  return source.replace(COMMENT, (comment) => comment.replace(/[^\n]/g, ""));
}

/** Each block, and then those inside it. */
export function flatten(blocks: readonly Block[]): Block[] {
  return blocks.flatMap((block) => [block, ...flatten(block.children)]);
}

export function wholeText(blocks: readonly Block[]): string {
  return oneLine(
    flatten(blocks)
      .map(({ text }) => text)
      .join(" "),
  );
}

/** What a block says outside of code, where a `?` or a `TODO` is the author's own. */
export function proseOf({ kind, text }: Block): string {
  return kind === "code" ? "" : text.replace(/`[^`]*`/g, "``");
}

/** A paragraph that `leads` takes what follows it as its children, up to the next block that `leads`. */
export function withFollowers(blocks: readonly Block[], leads: (block: Block) => boolean): Block[] {
  const grouped: Block[] = [];
  for (const block of blocks) {
    const last = grouped.at(-1);
    const follows = last?.kind === "paragraph" && leads(last) && !leads(block) && block.kind !== "heading";
    if (follows) last.children.push(block);
    else grouped.push({ ...block, children: [...block.children] });
  }
  return grouped;
}
