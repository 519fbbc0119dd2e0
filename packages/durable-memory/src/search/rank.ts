import {
  inverseDocumentFrequency,
  isTellingOverlap,
  queryTerms,
  termWeight,
  tokenizerFor,
} from "@amk/core/search";
import { sentencesOf, type Section } from "../note/markdown.js";

/** Something to search: what it is called, and its sections. */
export interface Searchable<Item> {
  item: Item;
  title: string;
  /** Tags, anchors and the like. */
  labels: string;
  sections: readonly Section[];
}

export interface Ranked<Item, Part = Section> {
  item: Item;
  score: number;
  /** The one that matched best. */
  section: Part;
  /** How many of the query's terms it has, and their share of the query's weight. */
  matched: number;
  coverage: number;
  /** How near that section is to the query in meaning, from 0 to 1, where that was measured. */
  similarity?: number;
}

const MAX_TERMS = 64;
const TITLE = { weight: 2, length: 6 };
const LABELS = { weight: 1.2, length: 8 };
const HEADING_WEIGHT = 0.8;
/** A word elsewhere in a note says something, though less than one in the section that is shown. */
const ELSEWHERE_WEIGHT = 0.3;

export interface Counts {
  length: number;
  /** For each of the query's terms. */
  of: number[];
}

/** A query's terms, and a tokenizer that gives the other forms of its words as those terms. */
export type Terms = readonly string[] & { tokenize: (text: string) => string[] };

export function termsOf(query: string): Terms {
  return Object.assign(queryTerms(query).slice(0, MAX_TERMS), { tokenize: tokenizerFor(query) });
}

/** Something to search, as counts of the query's terms. */
export interface Counted<Item, Part> {
  item: Item;
  title: Counts;
  labels: Counts;
  parts: { section: Part; heading: Counts; text: Counts }[];
}

export function counter(terms: Terms): (text: string) => Counts {
  const positions = new Map(terms.map((term, at) => [term, at]));
  return (text) => {
    const tokens = terms.tokenize(text);
    const of = terms.map(() => 0);
    for (const token of tokens) {
      const at = positions.get(token);
      if (at !== undefined) of[at] = (of[at] ?? 0) + 1;
    }
    return { length: tokens.length, of };
  };
}

/** BM25 over sections, with each item's title and labels counted into all of its own. Best first. */
export function rank<Item>(all: readonly Searchable<Item>[], terms: Terms): Ranked<Item>[] {
  const count = counter(terms);
  const counted = all.map(({ item, title, labels, sections }) => {
    const parts = sections.map((section) => ({
      section,
      heading: count(section.heading),
      text: count(section.lines.join("\n")),
    }));
    return { item, parts, title: count(title), labels: count(labels) };
  });
  const lengths = counted.flatMap(({ parts }) => parts.map(({ text }) => text.length)).filter(Boolean);
  return rankCounted(counted, terms.length, {
    items: all.length,
    sections: lengths.length,
    length: sum(lengths),
  });
}

/** `some` has at least the items with any of the terms. `whole` counts all items, their sections that have text, and its terms. */
export function rankCounted<Item, Part>(
  some: readonly Counted<Item, Part>[],
  termCount: number,
  whole: { items: number; sections: number; length: number },
): Ranked<Item, Part>[] {
  const positions = Array.from({ length: termCount }, (_, at) => at);
  const counted = some.map(({ item, parts, title, labels }) => {
    const isAnywhere = (at: number) =>
      Boolean(title.of[at] || labels.of[at]) ||
      parts.some(({ heading, text }) => heading.of[at] || text.of[at]);
    return { item, parts, title, labels, has: positions.map(isAnywhere) };
  });
  const averageLength = whole.length / Math.max(whole.sections, 1);
  const rarity = positions.map((at) =>
    inverseDocumentFrequency(whole.items, counted.filter(({ has }) => has[at]).length),
  );

  return counted
    .filter(({ has }) => has.includes(true))
    .flatMap(({ item, parts, title, labels, has }) => {
      const scored = parts.map(({ section, heading, text }) => {
        const weights = rarity.map((value, at) => {
          if (!has[at]) return 0;
          const weight =
            TITLE.weight * termWeight(title.of[at] ?? 0, title.length, TITLE.length) +
            LABELS.weight * termWeight(labels.of[at] ?? 0, labels.length, LABELS.length) +
            HEADING_WEIGHT * Math.min(heading.of[at] ?? 0, 1) +
            termWeight(text.of[at] ?? 0, text.length, averageLength);
          // The square root keeps one word said everywhere from outranking two words said once.
          return value * Math.sqrt(weight || ELSEWHERE_WEIGHT);
        });
        return { section, score: sum(weights), isEmpty: text.length === 0 };
      });
      const [best] = scored.sort((a, b) => Number(a.isEmpty) - Number(b.isEmpty) || b.score - a.score);
      const coverage = sum(rarity.filter((_, at) => has[at])) / sum(rarity);
      const matched = has.filter(Boolean).length;
      return best
        ? [{ item, section: best.section, score: best.score * (0.5 + coverage / 2), matched, coverage }]
        : [];
    })
    .sort((a, b) => b.score - a.score);
}

/** Whether a match has enough of the query to be shown to someone who did not search the notes. */
export function isTelling(
  { matched, coverage }: Pick<Ranked<unknown>, "matched" | "coverage">,
  terms: readonly string[],
): boolean {
  return coverage >= 0.5 || isTellingOverlap(matched, terms.length);
}

/** The sentence with the most of the terms; the first, if none has any. */
export function bestSentence({ lines }: Section, terms: Terms) {
  const scored = sentencesOf(lines).map((sentence) => {
    const tokens = new Set(terms.tokenize(sentence.text));
    return { ...sentence, matched: terms.filter((term) => tokens.has(term)).length };
  });
  return scored.sort((a, b) => b.matched - a.matched)[0];
}

function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}
