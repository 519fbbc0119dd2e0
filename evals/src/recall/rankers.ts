import type { Embedder } from "@amk/core";
import { inverseDocumentFrequency, termWeight } from "@amk/core/search";
import { openSessionMemory, type SessionMemoryOptions } from "@amk/session-memory";
import MiniSearch from "minisearch";
import { failOnWarning } from "../support/embedder.js";
import type { Entry } from "./datasets.js";

export interface Searcher {
  /** The indexes of the best entries, best first. */
  search(query: string, limit: number): number[] | Promise<number[]>;
  close?(): Promise<void>;
}

export interface Ranker {
  name: string;
  index(entries: readonly Entry[]): Searcher | Promise<Searcher>;
}

export const amkWith = (
  embedder?: Embedder,
  place = (): SessionMemoryOptions => ({ path: ":memory:" }),
): Ranker => ({
  name: "amk",
  async index(entries) {
    const memory = await openSessionMemory({ ...place(), embedder, onWarning: failOnWarning });
    const stored = await memory.recordMany(entries);
    if (embedder) await (await memory.vectors()).fill();
    const indexes = new Map(stored.map(({ id }, index) => [id, index]));
    return {
      search: async (query, limit) =>
        (await memory.recall(query, { limit })).items.map(({ id }) => indexes.get(id) ?? -1),
      close: () => memory.close(),
    };
  },
});

export const amk = amkWith();

/** The peers get the speaker's name as part of the text, which is how they can use it. */
const withSpeaker = ({ speaker, text }: Entry) => `${speaker ?? ""} ${text}`;

/** The textbook formula, over lower-case words with identifiers split. */
export const plainBm25: Ranker = {
  name: "plain BM25",
  index(entries) {
    const wordsOf = (text: string) =>
      text
        .replace(/([a-z])([A-Z])/g, "$1 $2")
        .toLowerCase()
        .match(/[\p{L}\d]+/gu) ?? [];
    const documents = entries.map((entry) => wordsOf(withSpeaker(entry)));
    const averageLength = documents.reduce((sum, words) => sum + words.length, 0) / documents.length;
    const postings = new Map<string, Map<number, number>>();
    for (const [index, words] of documents.entries()) {
      for (const word of words) {
        const counts = postings.get(word) ?? new Map<number, number>();
        postings.set(word, counts.set(index, (counts.get(index) ?? 0) + 1));
      }
    }

    return {
      search(query, limit) {
        const scores = new Map<number, number>();
        for (const word of new Set(wordsOf(query))) {
          const counts = postings.get(word) ?? new Map<number, number>();
          const rarity = inverseDocumentFrequency(documents.length, counts.size);
          for (const [index, count] of counts) {
            const weight = termWeight(count, documents[index]?.length ?? 0, averageLength);
            scores.set(index, (scores.get(index) ?? 0) + rarity * weight);
          }
        }
        const ranked = [...scores].sort(([, a], [, b]) => b - a);
        return ranked.slice(0, limit).map(([index]) => index);
      },
    };
  },
};

export const miniSearch: Ranker = {
  name: "MiniSearch",
  index(entries) {
    const index = new MiniSearch({ fields: ["text"] });
    index.addAll(entries.map((entry, id) => ({ id, text: withSpeaker(entry) })));
    return {
      search: (query, limit) =>
        index
          .search(query)
          .slice(0, limit)
          .map(({ id }) => Number(id)),
    };
  },
};
