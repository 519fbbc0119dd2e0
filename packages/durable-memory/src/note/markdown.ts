import { clip, oneLine } from "@amk/core/output";
import { fencedLines } from "@amk/core/text";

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
  const fenced = fencedLines(lines);
  let current: Section = { heading: "", level: 0, parents: [], offset: 0, lines: [] };
  const sections = [current];
  let trail: Section[] = [];

  for (let at = 0; at < lines.length; at++) {
    const found = fenced[at] ? undefined : headingAt(lines, at);
    if (!found) {
      current.lines.push(lines[at] ?? "");
      continue;
    }
    at += found.height - 1;
    trail = trail.filter(({ level }) => level < found.level);
    const parents = trail.map(({ heading }) => heading);
    current = { heading: found.text, level: found.level, parents, offset: at + 1, lines: [] };
    sections.push(current);
    trail.push(current);
  }
  return sections;
}

function headingAt(lines: readonly string[], at: number) {
  const line = lines[at] ?? "";
  const [, marks, text] = /^ {0,3}(#{1,6})\s(.*)/.exec(line) ?? [];
  if (marks && text) return { text: oneLine(text).replace(/ #+$/, ""), level: marks.length, height: 1 };

  const underline = /^(={3,}|-{3,})\s*$/.exec(lines[at + 1] ?? "")?.[1];
  const standsAlone = /^[^\s|>*-]/.test(line) && !lines[at - 1]?.trim();
  if (!underline || !standsAlone) return undefined;
  return { text: oneLine(line), level: underline.startsWith("=") ? 1 : 2, height: 2 };
}

const BLOCK_START = /^\s*(?:[-*+] |\d+[.)] |\||> ?)/;
const NOT_PROSE = /^\s*(?!\s)(?:```|~~~|<!--.*-->\s*$|[-=|: ]*$)/;
const SENTENCE_END =
  /(?<=[.!?]["')]?)(?<!\[\d{1,4}\.|\b(?:e\.g|i\.e|vs)\.)\s+(?=[^\s\p{Ll}])|(?<=[。！？])/gu;

/** Sentences, list items and table rows, each on one line however it was wrapped. */
export function sentencesOf(lines: readonly string[]): Sentence[] {
  const fenced = fencedLines(lines);
  const blocks: Sentence[] = [];
  let open: Sentence | undefined;
  for (const [offset, line] of lines.entries()) {
    if (NOT_PROSE.test(line)) open = undefined;
    else if (open && !fenced[offset] && !BLOCK_START.test(line)) open.text += `\n${line}`;
    else blocks.push((open = { text: line.replace(BLOCK_START, ""), offset }));
  }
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
