// Splits an instruction file into lines, each with the words around it that say how to read it.
import { leafBlocks, readMarkdown } from "@amk/core/text";

export interface Passage {
  /** The line of the document. */
  at: number;
  text: string;
  /** The start of the same sentence on earlier lines. */
  before: string;
  /** What introduces it: the line above its list or block of code, or a comment within that block. */
  lead: string;
  heading: string;
  /** The block of code that it is in. */
  block?: { start: number; language: string };
}

/** Comments, and what amk itself writes and keeps up to date. */
const UNCLAIMED = /<!-- amk:(\S+):begin -->[^]*?<!-- amk:\1:end -->|<!--[^]*?-->/g;
const MAX_LINE_LENGTH = 4_000;

/** The document's lines, with those that claim nothing left blank. */
export function claimingLines(document: string): string[] {
  const blank = (text: string) => text.replace(/[^\n]/g, "");
  return document
    .replace(/\r\n?/g, "\n")
    .replace(/[\u00a0\u202f]/g, " ")
    .replace(/^---\n[^]*?\n---(?=\n|$)/, blank)
    .replace(UNCLAIMED, blank)
    .split("\n")
    .map((line) => line.slice(0, MAX_LINE_LENGTH));
}

const indentOf = (line: string) => line.length - line.trimStart().length;
const LIST_ITEM = /^\s*(?:[-*+]|\d+[.)])\s/;

export function passagesOf(lines: readonly string[]): Passage[] {
  const passages: Passage[] = [];
  let heading = "";
  /** The lines that end in a colon, or that have items under them, outermost first. */
  let leads: { text: string; depth: number }[] = [];

  for (const { kind, start, end } of leafBlocks(readMarkdown(lines))) {
    const own = lines.slice(start, end);
    const [first = ""] = own;
    const isItem = LIST_ITEM.test(first);
    const depth = isItem ? indentOf(first) : kind === "paragraph" ? indentOf(first) - 1 : Infinity;
    if (kind === "heading") [heading, leads] = [first, []];
    leads = leads.filter((each) => each.depth < depth);
    const lead = leads.at(-1)?.text ?? "";

    if (kind === "fence") passages.push(...codePassages(own, start, lead, heading));
    else {
      for (const [index, text] of own.entries()) {
        const before = own.slice(Math.max(0, index - 2), index).join(" ");
        passages.push({ at: start + index + 1, text, before, lead, heading });
      }
    }
    const last = own.at(-1) ?? "";
    if (kind === "paragraph" && (isItem || /:[*_]*\s*$|^\*\*.*\*\*$/.test(last)))
      leads.push({ text: last, depth });
  }
  return passages;
}

function codePassages(lines: readonly string[], start: number, lead: string, heading: string): Passage[] {
  const block = { start, language: /[`~]{3,}\s*([\w-]*)/.exec(lines[0] ?? "")?.[1]?.toLowerCase() ?? "" };
  let comment: string | undefined;
  return lines.flatMap((text, index) => {
    if (text.trim() === "") comment = undefined;
    if (/^\s*(#|\/\/)/.test(text)) comment = text;
    const isCode = index > 0 && text !== comment && !/^\s*([`~]{3}|$)/.test(text);
    return isCode ? [{ at: start + index + 1, text, before: "", lead: comment ?? lead, heading, block }] : [];
  });
}
