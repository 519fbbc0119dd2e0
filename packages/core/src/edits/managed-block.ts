import { AmkError } from "../errors.js";
import { leafBlocks, readMarkdown } from "../text/markdown/read.js";
import { appendParagraph, cutParagraph, lineEndingOf, withLineEnding } from "./lines.js";

export interface BlockOptions {
  /** How the file spells a comment: `<!-- … -->`, the default, or `# …`. */
  comments?: "html" | "hash";
}

interface Line {
  text: string;
  number: number;
  start: number;
  /** Past its line break. */
  end: number;
}

/** What stands between the markers of the block called `name`, trimmed and with `\n` line endings. */
export function readBlock(text: string, name: string, options: BlockOptions = {}): string | undefined {
  const block = findBlock(text, name, options);
  return block && withLineEnding(text.slice(block.begin.end, block.end.start), "\n").trim();
}

/** Replaces the block where it stands, or adds it at the end. Every other byte stays. */
export function writeBlock(text: string, name: string, body: string, options: BlockOptions = {}): string {
  // A marker in the body would end this block early, or start another.
  const content = withLineEnding(body, "\n")
    .trim()
    .replace(/(<!--|#) amk:(?=\S+:(begin|end)\b)/g, "$1 amk: ");
  if (readBlock(text, name, options) === content) return text;

  // Markdown formatters put blank lines around comments.
  const inside = options.comments === "hash" ? `${content}\n` : `\n${content}\n\n`;
  const block = findBlock(text, name, options);
  const written = block
    ? text.slice(0, block.begin.end) +
      withLineEnding(inside, lineEndingOf(text)) +
      text.slice(block.end.start)
    : appendParagraph(text, `${marker(name, "begin", options)}\n${inside}${marker(name, "end", options)}\n`);
  if (readBlock(written, name, options) === content) return written;
  throw new AmkError("block_damaged", `An unclosed code fence would hide amk's "${name}" block.`, {
    hint: "Close the fence.",
  });
}

export function removeBlock(text: string, name: string, options: BlockOptions = {}): string {
  const block = findBlock(text, name, options);
  return block ? cutParagraph(text, block.begin.start, block.end.end) : text;
}

function marker(name: string, side: "begin" | "end", { comments }: BlockOptions): string {
  return comments === "hash" ? `# amk:${name}:${side}` : `<!-- amk:${name}:${side} -->`;
}

function findBlock(text: string, name: string, options: BlockOptions) {
  const markers = [marker(name, "begin", options), marker(name, "end", options)];
  const found = outsideFences(text).filter((line) => markers.includes(line.text));
  const [begin, end] = found;
  if (!begin) return undefined;
  if (found.length === 2 && begin.text === markers[0] && end && end.text === markers[1])
    return { begin, end };

  const lines = found.map((line) => line.number).join(", ");
  throw new AmkError(
    "block_damaged",
    `The markers of amk's "${name}" block do not pair up (line ${lines}).`,
    {
      hint: `Leave one ${markers[0]} and, below it, one ${markers[1]}; or delete the block.`,
    },
  );
}

function linesOf(text: string): Line[] {
  return [...text.matchAll(/[^\n\ufeff][^\n]*\n?|\n/g)].map((match, index) => ({
    text: match[0].trim(),
    number: index + 1,
    start: match.index,
    end: match.index + match[0].length,
  }));
}

/** A page may show the markers as an example. A fence that never closes hides nothing. */
function outsideFences(text: string): Line[] {
  const lines = linesOf(text);
  const written = lines.map(({ start, end }) => text.slice(start, end).trimEnd());
  const isFenced = lines.map(() => false);
  for (const block of leafBlocks(readMarkdown(written)))
    if (block.kind === "fence" && block.isClosed) isFenced.fill(true, block.start, block.end);
  return lines.filter((_, at) => !isFenced[at]);
}
