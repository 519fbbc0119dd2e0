import { clip } from "../output/clip.js";
import { queryTerms } from "../search/tokenize.js";
import { wordsAloneBecause, type Embedder } from "../services/embedder.js";
import type { VectorCache } from "./cache.js";
import { CheckedEmbedder } from "./checked-embedder.js";
import { eraseStale, fill, type Collection, type FillOptions } from "./fill.js";

/** A search embeds new texts for this long, and leaves the rest to the next. */
const FILL_BUDGET_MS = 3_000;
/** A model's time grows with the text. A long query says its subject early, and has many words to match by. */
const MAX_QUERY_LENGTH = 200;

/** Each model's similarities are stretched so that its own floor falls here. */
const FLOOR = 0.2;
/** A text with at least this share of the best lexical score has its similarity worked out in full. */
const CONTENDER_SHARE = 0.6;

/*
 * Scores are added, not ranks, which would hide how sure each side is. Similarity is put into BM25's units by a
 * curve: a middling one only reorders what the words found, while a high one is rarely chance and outweighs them.
 */
const SLOPE = 30;
const PEAK = 130;
/** A query of fewer terms looks a name up more often than it describes something. */
const DESCRIPTIVE_TERMS = 3;

/** What a query means, ready to compare with texts and to fuse with their lexical scores. */
export interface Meaning {
  /**
   * How near each text is to the query, from 0 to 1. `lexical` holds their scores by words. A text that has no
   * vector yet is taken to be as near as its words suggest, so that it neither gains nor loses by that.
   */
  similarities(cache: VectorCache, keys: ArrayLike<number>, lexical: Float32Array): Float32Array;
  /** Whether a similarity makes a text an answer without any word of the query. */
  isNear(similarity: number): boolean;
  /** What a similarity adds to a BM25 score. */
  weigh(similarity: number): number;
}

/**
 * Embeds `query`, and as many of the texts that lack a vector as a search has time for. If that fails it warns,
 * and gives `undefined`: the search then goes by words alone.
 */
export async function meaningOf(
  query: string,
  embedder: Embedder,
  collections: readonly Collection[],
  options: Omit<FillOptions, "budgetMs">,
): Promise<Meaning | undefined> {
  const text = clip(query.trim(), MAX_QUERY_LENGTH);
  try {
    eraseStale(collections);
    if (collections.every(({ keys }) => keys.length === 0)) return undefined;

    const checked = new CheckedEmbedder(embedder, { isForSearch: true });
    const [vector = new Int8Array()] = await checked.embed([text]);
    const left = await fill(checked, collections, { ...options, budgetMs: FILL_BUDGET_MS });
    for (const { cache } of collections) cache.assertComparable(embedder, vector);
    if (left > 0) {
      const backlog = `Only words can find ${left.toLocaleString("en")} of the ${options.of} so far.`;
      options.onWarning?.(`${backlog} Each search embeds more, and "amk semantic index" embeds them all.`);
    }
    return meaningFrom(embedder, vector, importanceOf(text, query.trim()));
  } catch (error) {
    options.onWarning?.(wordsAloneBecause(error));
    return undefined;
  }
}

/** Meaning counts for less in a query of a word or two, and in one of which only the start was embedded. */
function importanceOf(embedded: string, whole: string): number {
  const terms = Math.max(1, queryTerms(embedded).length);
  return Math.min(1, terms / DESCRIPTIVE_TERMS) ** 2 * Math.min(1, MAX_QUERY_LENGTH / whole.length);
}

function meaningFrom(embedder: Embedder, vector: Int8Array, importance: number): Meaning {
  const stretch = (1 - FLOOR) / (1 - (embedder.relevanceFloor ?? FLOOR));
  return {
    similarities(cache, keys, lexical) {
      const bestScore = highest(lexical) || Infinity;
      const isContender = (at: number) => (lexical[at] ?? 0) >= CONTENDER_SHARE * bestScore;
      const values = cache.similarities(embedder, vector, keys, isContender);
      const nearest = highest(values);
      for (let at = 0; at < values.length; at++) {
        const value = values[at] ?? 0;
        const known = Number.isNaN(value) ? (nearest * (lexical[at] ?? 0)) / bestScore : value;
        values[at] = Math.max(0, 1 - (1 - known) * stretch);
      }
      return values;
    },
    isNear: (similarity) => similarity >= FLOOR,
    weigh(similarity) {
      const square = similarity * similarity;
      return importance * similarity * (SLOPE + PEAK * square * square);
    },
  };
}

/** Passes over NaN. */
function highest(values: Float32Array): number {
  let most = 0;
  for (let at = 0; at < values.length; at++) if ((values[at] ?? 0) > most) most = values[at] ?? 0;
  return most;
}
