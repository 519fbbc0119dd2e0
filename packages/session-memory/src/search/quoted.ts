import { tokenize } from "@amk/core/search";
import { echoTerms, quotedWords, RUN_LENGTH } from "../capture/echo.js";
import type { Database } from "../store/database.js";
import { entriesAt } from "../store/rows.js";
import { FREQUENCY_BITS } from "../store/search-index/packing.js";
import { corpusOf, countPostings, type Run } from "./corpus.js";

const MAX_TERMS = 30;
const WORDS_TRIED = 3;
const MAX_ENTRIES_READ = 12;

/**
 * True if some word of `reply` is certainly quoted from no entry. False says little. Most replies have such a word, and
 * this finds it without ranking the store.
 */
export async function hasOwnWord(database: Database, namespace: string, reply: string): Promise<boolean> {
  const words = tokenize(reply);
  const terms = echoTerms(reply).slice(0, MAX_TERMS);
  const corpus = await corpusOf(database, namespace);
  const runsOf = await corpus.lookUp(database, terms);
  const known = new Map(terms.map((term) => [term, runsOf(term)]));
  const rarest = [...known].sort(([, a], [, b]) => countPostings(a) - countPostings(b));

  for (const [term] of rarest.slice(0, WORDS_TRIED)) {
    const at = words.indexOf(term);
    const start = Math.max(0, at - RUN_LENGTH + 1);
    const around = words.slice(start, at + RUN_LENGTH).map((word) => known.get(word));
    const documents = withWholeRun(around, at - start, corpus.size);
    if (documents.length > MAX_ENTRIES_READ) continue;
    const entries = await entriesAt(
      database,
      documents.map((document) => corpus.seq(document)),
    );
    const texts = [...entries.values()].map(({ entry }) => entry.text);
    if (quotedWords(words, texts)[at] === 0) return true;
  }
  return false;
}

/** The documents that have all the terms of a run through the word at `at`. One that was not looked up counts as present. */
function withWholeRun(words: readonly (Run[] | undefined)[], at: number, size: number): number[] {
  const present = new Uint8Array(size);
  const candidates: number[] = [];
  let assumed = 0;
  for (const [index, runs] of words.entries()) {
    const bit = 1 << index;
    if (!runs) assumed |= bit;
    for (const { base, postings } of runs ?? []) {
      for (let next = 0; next < postings.length; next++) {
        const document = base + ((postings[next] ?? 0) >> FREQUENCY_BITS);
        present[document] = (present[document] ?? 0) | bit;
        if (index === at) candidates.push(document);
      }
    }
  }
  const masks = words.slice(RUN_LENGTH - 1).map((_, first) => (2 ** RUN_LENGTH - 1) << first);
  return candidates.filter((document) =>
    masks.some((mask) => (((present[document] ?? 0) | assumed) & mask) === mask),
  );
}
