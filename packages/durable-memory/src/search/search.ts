import { embedderForSearch } from "@amk/core";
import { clip, page, type Page, type PageRequest } from "@amk/core/output";
import { redact } from "@amk/core/redact";
import { tokenize } from "@amk/core/search";
import { readNotebook, warnOfBroken, type Context } from "../context.js";
import { optionalDate, requireText } from "../errors.js";
import type { Section } from "../note/markdown.js";
import type { Note } from "../note/model.js";
import type { NoteFile } from "../note/parse.js";
import { keepShown } from "../reuse/quotes.js";
import { recordSearch, requirePlan } from "../reuse/research.js";
import type { Notebook } from "../store/notebook.js";
import { summarizer, type NoteSummary } from "../view.js";
import { documentsOf, type Document } from "./documents.js";
import { bestSentence, rank, termsOf, type Ranked, type Searchable, type Terms } from "./rank.js";
import { openingOf, searchable } from "./searchable.js";
import { passes, type Filters } from "./select.js";
import { eraseStaleVectors } from "./vector-files.js";

export interface SearchOptions extends Filters, PageRequest {
  /** Only sections whose heading, or a heading above it, has these words. */
  section?: string;
  /** Also the repository's other Markdown. */
  docs?: boolean;
}

interface Match {
  line: number;
  /** The heading over the match; empty if there is none. */
  section: string;
  sentence: string;
  /** Comparable only within one answer. */
  score: number;
  /** It has little of the query, in words or in meaning. */
  weak: boolean;
}

export interface NoteHit extends NoteSummary, Match {
  /** The superseded notes that matched, and that this one replaces. */
  redirectedFrom: string[];
}

export interface DocumentHit extends Document, Match {
  kind: "doc";
}

export type Hit = NoteHit | DocumentHit;

/** A note that answers, by its own words or those of a note that it replaced. */
export interface NoteMatch extends Ranked<NoteFile> {
  redirectedFrom: string[];
}

const DEFAULT_HITS = 3;
const WEAK_COVERAGE = 0.4;
const WEAK_SIMILARITY = 0.4;
const SENTENCE_LENGTH = 300;
/** What was written down on purpose goes before a page that merely has the words. */
const DOCUMENT_WEIGHT = 0.8;

export async function search(context: Context, query: string, options: SearchOptions): Promise<Page<Hit>> {
  const terms = termsOf(requireText(query, "query"));
  const asOf = optionalDate(options.asOf);
  requirePlan(context);
  const notebook = readNotebook(context);
  warnOfBroken(context, notebook);

  const isFiltered = [options.kind, options.tag, options.scope, options.repo].some(
    (filter) => filter !== undefined,
  );
  const documents = options.docs && !isFiltered ? await documentsOf(context) : undefined;
  const corpus = [...searchableNotes(context, notebook, asOf), ...(documents ?? [])];
  const searched = withinSection<NoteFile | Document>(corpus, options.section);
  const lexical = rank(searched, terms);
  const embedder = await embedderForSearch(context.embedder, context.warn);
  if (!embedder) await eraseStaleVectors(context);
  const meaning = embedder && (await import("./meaning.js"));
  const ranked = meaning
    ? await meaning.fused(context, embedder, query, { notebook, documents, searched, lexical })
    : lexical;

  const notes = redirect(context, notebook, ranked.filter(isNote), asOf);
  const pages = ranked.filter(isDocument).map((hit) => ({ ...hit, score: hit.score * DOCUMENT_WEIGHT }));
  const all = [...notes.filter(({ item }) => passes(context, item.note, options)), ...pages];
  const { limit = DEFAULT_HITS, offset } = options;
  const { items, total } = page(
    all.sort((a, b) => b.score - a.score),
    { limit, offset },
  );

  const shown = items.filter(isNote).map(({ item }) => item.note);
  const summaryOf = await summarizer(context, notebook, shown, asOf);
  keepShown(context, shown);
  recordSearch(context, query, shown);
  const hits = items.map((hit): Hit => {
    if (!("redirectedFrom" in hit)) return { kind: "doc", ...hit.item, ...matchOf(hit, terms, 1) };
    const { item, redirectedFrom } = hit;
    return { ...summaryOf(item.note), ...matchOf(hit, terms, item.bodyLine), redirectedFrom };
  });
  return { items: hits, total };
}

const isNote = <Found extends Ranked<NoteFile | Document>>(hit: Found): hit is Found & Ranked<NoteFile> =>
  "note" in hit.item;
const isDocument = (hit: Ranked<NoteFile | Document>): hit is Ranked<Document> => !("note" in hit.item);

/** Those that stand on the date, and those that would redirect to one. */
export function searchableNotes(context: Context, notebook: Notebook, asOf?: string): Searchable<NoteFile>[] {
  return notebook.files.filter(({ note }) => standIn(context, notebook, note, asOf)).map(searchable);
}

function standIn({ today }: Context, notebook: Notebook, note: Note, asOf?: string): Note | undefined {
  return notebook.standIn(note, asOf ?? today, asOf !== undefined);
}

/** Puts each superseded note's successor in its place, so that its own words are never shown. */
function redirect(
  context: Context,
  notebook: Notebook,
  ranked: readonly Ranked<NoteFile>[],
  asOf?: string,
): NoteMatch[] {
  const own = new Map(ranked.map((hit) => [hit.item.note, hit]));
  const matches = new Map<Note, NoteMatch>();
  for (const hit of ranked) {
    const note = standIn(context, notebook, hit.item.note, asOf);
    const item = note && notebook.withId(note.id).find((file) => file.note === note);
    if (!note || !item) continue;

    const section = own.get(note)?.section ?? openingOf(note) ?? { ...hit.section, heading: "", lines: [] };
    const match = matches.get(note) ?? { ...hit, item, section, redirectedFrom: [] };
    if (item !== hit.item) match.redirectedFrom.push(hit.item.note.id);
    matches.set(note, match);
  }
  return [...matches.values()];
}

function withinSection<Item>(all: Searchable<Item>[], words: string | undefined): Searchable<Item>[] {
  if (words === undefined) return all;
  const wanted = tokenize(words);
  const isWanted = ({ heading, parents }: Section) =>
    [heading, ...parents].some((each) => wanted.every((term) => tokenize(each).includes(term)));
  return all
    .map((each) => ({ ...each, sections: each.sections.filter(isWanted) }))
    .filter(({ sections }) => sections.length > 0);
}

export function matchOf(
  { section, score, coverage, similarity = 0 }: Omit<Ranked<unknown>, "item">,
  terms: Terms,
  firstLine: number,
): Match {
  const sentence = bestSentence({ ...section, lines: redact(section.lines.join("\n")).split("\n") }, terms);
  return {
    line: sentence ? firstLine + section.offset + sentence.offset : 1,
    section: section.heading,
    sentence: excerpt(sentence?.text ?? "", terms),
    score: Number(score.toFixed(2)),
    weak: coverage < WEAK_COVERAGE && similarity < WEAK_SIMILARITY,
  };
}

/** A sentence too long to show whole starts shortly before its first match. */
function excerpt(sentence: string, terms: Terms): string {
  if (sentence.length <= SENTENCE_LENGTH) return sentence;
  const words = sentence.split(" ");
  const first = words.findIndex((word) => terms.tokenize(word).some((token) => terms.includes(token)));
  return clip(first > 8 ? `…${words.slice(first - 8).join(" ")}` : sentence, SENTENCE_LENGTH);
}
