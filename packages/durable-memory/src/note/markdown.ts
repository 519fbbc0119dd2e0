import { clip, oneLine } from "@amk/core/output";
import { leafBlocks, readMarkdown, type MarkdownBlock } from "@amk/core/text";

export interface Section {
  /** Empty for the text above the first heading. */
  heading: string;
  level: number;
  /** The headings that it lies under, outermost first. */
  parents: string[];
  /** Where its text starts, from 0. */
  offset: number;
  lines: string[];
}

export interface Sentence {
  text: string;
  /** Its line within the section, from 0. */
  offset: number;
}

/** Splits Markdown at its headings. The first section is always the text above them, even if that is empty. */
export function sectionsOf(markdown: string): Section[] {
  const lines = markdown.split("\n");
  let current: Section = { heading: "", level: 0, parents: [], offset: 0, lines: [] };
  const sections = [current];
  let trail: Section[] = [];

  for (const block of readMarkdown(lines)) {
    if (block.kind !== "heading" || !isMeantAsHeading(block, lines)) continue;
    const { level, start, end } = block;
    current.lines = lines.slice(current.offset, start);
    trail = trail.filter((above) => above.level < level);
    const parents = trail.map(({ heading }) => heading);
    current = { heading: oneLine(block.lines.join(" ")), level, parents, offset: end, lines: [] };
    sections.push(current);
    trail.push(current);
  }
  current.lines = lines.slice(current.offset);
  return sections;
}

/** Dashes right under a longer passage are meant as a rule, and so are those around stray front matter. */
function isMeantAsHeading(block: MarkdownBlock & { lines: string[] }, lines: readonly string[]): boolean {
  const isUnderlined = block.end - block.start > 1;
  return isUnderlined ? block.lines.length === 1 && !lines[block.start - 1]?.trim() : block.lines[0] !== "";
}

const SENTENCE_END =
  /(?<=[.!?]["')]?)(?<!\[\d{1,4}\.|\b(?:e\.g|i\.e|vs)\.)\s+(?=[^\s\p{Ll}])|(?<=[。！？])/gu;

/** Sentences, list items and table rows, each on one line however it was wrapped. */
export function sentencesOf(lines: readonly string[]): Sentence[] {
  const blocks = leafBlocks(readMarkdown(lines)).flatMap((block): Sentence[] => {
    const { kind, start } = block;
    if (kind === "rule" || kind === "comment") return [];
    if (kind === "fence") return block.lines.map((text, at) => ({ text, offset: start + 1 + at }));
    return [{ text: block.lines.join("\n").replace(/^\s*\|/, ""), offset: start }];
  });
  return blocks.flatMap(splitBlock).filter(({ text }) => text !== "");
}

function splitBlock({ text, offset }: Sentence): Sentence[] {
  const ends = [...text.matchAll(SENTENCE_END)].map((gap) => gap.index + gap[0].length);
  let line = offset;
  return [0, ...ends].map((start, at) => {
    const piece = text.slice(start, ends[at]);
    const sentence = { text: oneLine(piece), offset: line };
    line += piece.split("\n").length - 1;
    return sentence;
  });
}

/** The opening of a note's prose: whole sentences, up to `length` characters. */
export function gistOf(body: string, length: number): string {
  const sections = sectionsOf(body).filter(({ lines }) => lines.some((line) => line.trim() !== ""));
  const telling = sections.find(({ heading }) => /\b(decision|summary)\b/i.test(heading));
  // A record may open with lines such as `Date: …`, which say nothing of its subject.
  const isProse =
    sections[0]?.level === 0 && sections[0].lines.some((line) => !/^[-*\s]*(\w+\**:.{0,60})?$/.test(line));
  const opening = isProse ? sections[0] : (telling ?? sections[0]);
  const [first = "", ...rest] = sentencesOf(opening?.lines ?? []).map(({ text }) => text);

  let gist = clip(first, length);
  for (const sentence of rest) {
    if (gist.length + sentence.length >= length) break;
    gist += ` ${sentence}`;
  }
  return gist;
}
