// The ranking of `search`, over a catalog. A large shelf keeps each note's terms, so only the notes that are shown are read.
import { redact } from "@amk/core/redact";
import { inflectionsOf, stemTerms, tokenize, TOKENIZER_VERSION } from "@amk/core/search";
import { sectionsOf, type Section } from "../note/markdown.js";
import type { NoteFile } from "../note/parse.js";
import { fileOf, isOutline, type Catalog, type Entry, type Listing } from "../store/catalog.js";
import { counter, rankCounted, type Counted, type Counts, type Ranked, type Terms } from "./rank.js";
import { openingOf, searchable } from "./searchable.js";

const TERMS = "terms";
const VERSION = `1 ${TOKENIZER_VERSION}`;
/** The row of a note whose terms depend on the query, because it is not in English. */
const UNCOUNTED = "";

/** A note's best match, which may be through a note that it replaced. `section` counts its own sections. */
export type EntryMatch = Omit<Ranked<Entry, number>, "item" | "section"> & { section?: number };

/** The live notes that match `query`, best first. */
export function matchesIn(
  catalog: Catalog,
  query: string,
  terms: Terms,
  today: string,
): Map<Entry, EntryMatch> {
  const isForeign = inflectionsOf(query, () => false).size > 0;
  const rows = new Map(
    catalog.listings.map((listing) => [listing, listing.isLarge && !isForeign ? termRows(listing) : []]),
  );
  const needles = terms.map((term) => ` ${term} `);
  const anyTerm = new RegExp(
    ` (?:${terms.map((term) => term.replace(/[^\w\u0080-\uffff]/g, "\\$&")).join("|")}) `,
  );
  const count = counter(terms);
  const counted: Counted<Entry, number>[] = [];
  const whole = { items: 0, sections: 0, length: 0 };

  for (const item of catalog.notes) {
    if (!catalog.standIn(item, today)) continue;
    const row = rows.get(item.listing)?.[item.position] ?? UNCOUNTED;
    const file = row === UNCOUNTED ? fileOf(item) : undefined;
    if (row === UNCOUNTED && !file) continue;
    const fields = file && textsOf(file).map(count);
    const [sections, length] = fields ? sizeOf(fields.map((each) => each.length)) : sizeIn(row);
    whole.items++;
    whole.sections += sections;
    whole.length += length;
    if (fields) counted.push(countedFrom(item, fields));
    else if (anyTerm.test(row)) counted.push(countedFrom(item, countsIn(row, needles)));
  }

  const ranked = rankCounted(counted, terms.length, whole);
  const own = new Map(ranked.map(({ item, section }) => [item, section]));
  const matches = new Map<Entry, EntryMatch>();
  for (const hit of ranked) {
    const entry = catalog.standIn(hit.item, today);
    if (entry && !matches.has(entry)) matches.set(entry, { ...hit, section: own.get(entry) });
  }
  return matches;
}

/** The section to quote from a note that matched. */
export function sectionOf({ note }: NoteFile, { section }: EntryMatch): Section {
  const found = section === undefined ? openingOf(note) : sectionsOf(redact(note.body))[section];
  return found ?? { heading: "", level: 0, parents: [], offset: 0, lines: [] };
}

/** The title and the labels, then each section's heading and text. */
function textsOf(file: NoteFile): string[] {
  const { title, labels, sections } = searchable(file);
  return [title, labels, ...sections.flatMap(({ heading, lines }) => [heading, lines.join("\n")])];
}

/** How many sections have text, and how many terms those have. */
function sizeOf(lengths: readonly number[]): [number, number] {
  const texts = lengths.filter((length, at) => at > 1 && at % 2 === 1 && length > 0);
  return [texts.length, texts.reduce((sum, length) => sum + length, 0)];
}

function countedFrom(item: Entry, fields: readonly Counts[]): Counted<Entry, number> {
  const at = (index: number) => fields[index] ?? { length: 0, of: [] };
  const parts = [];
  for (let index = 2; index < fields.length; index += 2)
    parts.push({ section: parts.length, heading: at(index), text: at(index + 1) });
  return { item, title: at(0), labels: at(1), parts };
}

function termRows(listing: Listing): string[] {
  const table = listing.shelf.table(TERMS, VERSION).load();
  const hasChanged = table.follow(listing.table, (position) => {
    const file = isOutline(listing.table.rows[position]) ? listing.fileAt(position) : undefined;
    return file ? rowOf(textsOf(file)) : UNCOUNTED;
  });
  if (hasChanged) table.save();
  return table.rows;
}

/** Tabs divide the note's size and its texts. Each text is its length, then its terms between spaces. */
function rowOf(texts: readonly string[]): string {
  if (texts.some((text) => stemTerms(text).length > 0)) return UNCOUNTED;
  const fields = texts.map(tokenize);
  const size = sizeOf(fields.map(({ length }) => length));
  return [size.join(), ...fields.map((tokens) => `${tokens.length}: ${tokens.join(" ")} `)].join("\t");
}

function sizeIn(row: string): [number, number] {
  const comma = row.indexOf(",");
  return [Number(row.slice(0, comma)), Number(row.slice(comma + 1, row.indexOf("\t")))];
}

function countsIn(row: string, needles: readonly string[]): Counts[] {
  return row
    .split("\t")
    .slice(1)
    .map((field) => ({ length: parseInt(field), of: needles.map((needle) => occurrences(field, needle)) }));
}

function occurrences(field: string, needle: string): number {
  let count = 0;
  for (let at = field.indexOf(needle); at >= 0; at = field.indexOf(needle, at + 1)) count++;
  return count;
}
