import { openSessionMemory } from "@amk/session-memory";
import type { Dataset, Entry, Prompt } from "./datasets.js";
import type { Ranker } from "./rankers.js";

const DEPTH = 10;

export interface Quality {
  /** The mean share of a query's relevant entries in the top 5, and in the top 10. */
  "R@5": number;
  "R@10": number;
  /** The mean of 1 / the rank of the first relevant entry, which counts as 0 below the top 10. */
  MRR: number;
  /** The queries with nothing relevant in the top 10. */
  misses: string[];
}

export async function measureQuality(ranker: Ranker, { scopes }: Dataset): Promise<Quality> {
  const results: { text: string; found: boolean[]; wanted: number }[] = [];
  for (const { entries, queries } of scopes) {
    const searcher = await ranker.index(entries);
    for (const { text, relevant } of queries) {
      const found = (await searcher.search(text, DEPTH)).map((index) => relevant.includes(index));
      results.push({ text, found, wanted: new Set(relevant).size });
    }
    await searcher.close?.();
  }

  const mean = (values: number[]) => values.reduce((sum, value) => sum + value, 0) / values.length;
  const recallAt = (depth: number) =>
    mean(results.map(({ found, wanted }) => found.slice(0, depth).filter(Boolean).length / wanted));
  return {
    "R@5": recallAt(5),
    "R@10": recallAt(10),
    MRR: mean(results.map(({ found }) => (found.includes(true) ? 1 / (found.indexOf(true) + 1) : 0))),
    misses: results.filter(({ found }) => !found.includes(true)).map(({ text }) => text),
  };
}

export interface Injection {
  /** The share of prompts for which the hook offered their session; for prompts with none, anything at all. */
  rate: number;
  /** The prompts that it got wrong. */
  misses: string[];
}

/** Sends each prompt to the real prompt hook, as the first of a new conversation. */
export async function measureInjection(
  entries: readonly Entry[],
  prompts: readonly Prompt[],
): Promise<Injection> {
  const memory = await openSessionMemory({ path: ":memory:", settings: { capture: false } });
  const stored = await memory.recordMany(entries);
  const misses: string[] = [];
  let offered = 0;

  for (const [index, { text, session }] of prompts.entries()) {
    const [offer] = await memory.handle({ type: "prompt", session: `new-${index}`, text });
    const isWanted = session !== undefined;
    const isOffered = stored.some(
      (entry) => (!isWanted || entry.session === session) && offer?.text.includes(entry.id),
    );
    if (isOffered) offered++;
    if (isOffered !== isWanted) misses.push(text);
  }
  await memory.close();
  return { rate: offered / prompts.length, misses };
}
