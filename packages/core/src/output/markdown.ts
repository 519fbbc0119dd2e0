import { stripVTControlCharacters } from "node:util";
import { oneLine, printable } from "./printable.js";

// Text that amk writes into Markdown must read as it was typed, in a terminal and on a rendered page.

const FENCE = /^(?:`{3,}(?!.*`)|~{3,})/;
const LIST_ITEM = /^(?:[-*+]|\d+[.)])\s/;
const BLOCK_START = /^(?:[-*+]\s|\d+[.)]\s|[#>|<]|[-=_*\s]+$)/;
/** An escape, a run of backticks, a link in angle brackets, or the start of a tag or comment. */
const INLINE = /\\[^]?|`+|<(?:https?:\/\/[^\s<>`]+>|(?=[a-z/!?]))/gi;

const withoutEscapes = (text: string) => printable(stripVTControlCharacters(text));

/** A code span, in which nothing is a link, a tag or a mention. */
export function codeSpan(text: string): string {
  const content = oneLine(withoutEscapes(text));
  const longest = (content.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0);
  const [fence, pad] = ["`".repeat(longest + 1), longest > 0 ? " " : ""];
  return fence + pad + content + pad + fence;
}

/** One line in which no character is markup. */
export function markdownText(text: string): string {
  return oneLine(withoutEscapes(text)).replace(/[\\`*_[\]<>|&]/g, "\\$&");
}

/** An author's Markdown on one line, with no HTML. It cannot affect the text beside it. */
export function markdownLine(markdown: string): string {
  return withoutHtml(oneLine(withoutEscapes(markdown))).replace(/^~(?=~~)/, "\\~");
}

/** An author's Markdown with no HTML, and with no fence left open to swallow what follows. Its code stays as it is. */
export function markdownBlocks(markdown: string): string {
  const blocks: { text: string; isCode: boolean }[] = [];
  let fence: { marks: string; indent: string } | undefined;
  let isInList = false;
  /** Whether the last block is a paragraph that the next line may continue. */
  let isOpen = false;

  for (const line of withoutEscapes(markdown).split("\n")) {
    const text = line.trim();
    const indent = line.slice(0, line.length - line.trimStart().length);
    const isIndented = /^(?: {4}| *\t)/.test(indent);
    // A fence in a list item ends with the item.
    if (fence && isInList && text !== "" && indent === "" && fence.indent !== "") fence = undefined;
    const marks: string | undefined = isIndented && !isInList ? undefined : FENCE.exec(text)?.[0];
    const isCode: boolean = Boolean(fence ?? marks) || (isIndented && !isInList && !isOpen);

    if (!fence && text !== "") isInList = LIST_ITEM.test(text) || (isInList && (isOpen || indent !== ""));
    if (!fence && marks) fence = { marks, indent };
    else if (fence && marks === text && text.startsWith(fence.marks)) fence = undefined;

    const last = blocks.at(-1);
    if (last && isOpen && !isCode && text !== "" && !BLOCK_START.test(text)) last.text += `\n${line}`;
    else blocks.push({ text: line, isCode });
    isOpen = !isCode && text !== "" && !/^[#|]/.test(text);
  }
  if (fence) blocks.push({ text: fence.indent + fence.marks, isCode: true });
  return blocks.map(({ text, isCode }) => (isCode ? text : withoutHtml(text))).join("\n");
}

/** Escapes the tags outside code spans, and any backtick or backslash that could pair with later text. */
function withoutHtml(paragraph: string): string {
  const marks = new RegExp(INLINE);
  let [result, copied] = ["", 0];
  for (let found = marks.exec(paragraph); found; found = marks.exec(paragraph)) {
    const [mark] = found;
    let written = mark === "<" ? "&lt;" : mark === "\\" ? "\\\\" : mark;
    if (mark.startsWith("`")) {
      const closing = new RegExp(`(?<!\`)${mark}(?!\`)`, "g");
      closing.lastIndex = marks.lastIndex;
      if (closing.test(paragraph)) {
        marks.lastIndex = closing.lastIndex;
        continue;
      }
      written = "\\`".repeat(mark.length);
    }
    result += paragraph.slice(copied, found.index) + written;
    copied = marks.lastIndex;
  }
  return result + paragraph.slice(copied);
}
