import { stripVTControlCharacters } from "node:util";
import { leafBlocks, readMarkdown } from "../text/markdown/read.js";
import { oneLine, printable } from "./printable.js";

// Text that amk writes into Markdown must read as it was typed, in a terminal and on a rendered page.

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

/** An author's Markdown on one line, with no HTML. It cannot affect the text beside it. */
export function markdownLine(markdown: string): string {
  return withoutHtml(oneLine(withoutEscapes(markdown))).replace(/^~(?=~~)/, "\\~");
}

/** An author's Markdown with no HTML, and with no fence left open to swallow what follows. Its code stays as it is. */
export function markdownBlocks(markdown: string): string {
  const lines = withoutEscapes(markdown).split("\n");
  const blocks = leafBlocks(readMarkdown(lines, { asRendered: true }));
  const written = [...lines];
  for (const block of blocks) {
    if (block.kind === "fence" || block.kind === "indented-code") continue;
    // A line that starts with a tag would end its paragraph, and so any code span that is open there.
    const starts = block.lines.flatMap((line, at) =>
      at === 0 || /^\s*</.test(line) ? block.start + at : [],
    );
    for (const [at, start] of starts.entries()) {
      const safe = withoutHtml(lines.slice(start, starts[at + 1] ?? block.end).join("\n")).split("\n");
      for (const [offset, line] of safe.entries()) written[start + offset] = line;
    }
  }
  const last = blocks.at(-1);
  if (last?.kind === "fence" && !last.isClosed && last.end === lines.length) written.push(last.closing);
  return written.join("\n");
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
