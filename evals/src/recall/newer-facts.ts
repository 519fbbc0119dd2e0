import { readFileSync } from "node:fs";
import { openSessionMemory } from "@amk/session-memory";
import * as v from "valibot";

const pairsSchema = v.object({
  pairs: v.array(
    v.object({ old: v.string(), new: v.string(), query: v.string(), held: v.optional(v.boolean(), false) }),
  ),
  unrelated: v.array(
    v.object({ first: v.string(), second: v.string(), held: v.optional(v.boolean(), false) }),
  ),
});

const [EARLIER, LATER] = ["2025-01-15", "2025-12-15"];
/** As many hits as `amk recall` shows. */
const SHOWN = 5;

export interface HalfResult {
  half: string;
  pairs: number;
  /** The newer fact is shown, and the older is not shown above it. */
  newerFirst: number;
  /** The newer fact is the very first hit, among all the facts of the set. */
  newerOnTop: number;
  olderMarked: number;
  unrelated: number;
  /** Pairs of which either fact is marked, by any fact in the store. */
  wronglyMarked: number;
  misses: string[];
}

export function meetsTargets({ newerFirst, pairs, wronglyMarked, unrelated }: HalfResult): boolean {
  return newerFirst >= 0.9 * pairs && wronglyMarked <= 0.02 * unrelated;
}

/** Puts all the pairs into one store, and scores the two halves apart. */
export async function scoreNewerFacts(file: URL): Promise<HalfResult[]> {
  const { pairs, unrelated } = v.parse(pairsSchema, JSON.parse(readFileSync(file, "utf8")));
  const memory = await openSessionMemory({ path: ":memory:" });
  const recalled = async (query: string) => (await memory.recall(query, { limit: SHOWN })).items;
  const isMarked = async (fact: string) =>
    (await recalled(fact)).some(({ text, newer }) => text === fact && newer);
  try {
    for (const text of [...pairs.map(({ old }) => old), ...unrelated.map(({ first }) => first)])
      await memory.remember(text, { at: EARLIER });
    for (const text of [...pairs.map((pair) => pair.new), ...unrelated.map(({ second }) => second)])
      await memory.remember(text, { at: LATER });

    const results: HalfResult[] = [];
    for (const isHeld of [false, true]) {
      const half = isHeld ? "held back" : "development";
      const result: HalfResult = {
        half,
        pairs: 0,
        newerFirst: 0,
        newerOnTop: 0,
        olderMarked: 0,
        unrelated: 0,
        wronglyMarked: 0,
        misses: [],
      };
      for (const pair of pairs.filter(({ held }) => held === isHeld)) {
        const texts = (await recalled(pair.query)).map(({ text }) => text);
        const isFirst = texts.find((text) => text === pair.new || text === pair.old) === pair.new;
        const isOlderMarked = await isMarked(pair.old);
        result.pairs++;
        result.newerFirst += Number(isFirst);
        result.newerOnTop += Number(texts[0] === pair.new);
        result.olderMarked += Number(isOlderMarked);
        if (!isFirst) result.misses.push(`Not first: ${pair.new}`);
        if (!isOlderMarked) result.misses.push(`Not marked: ${pair.old}`);
      }
      for (const { first, second } of unrelated.filter(({ held }) => held === isHeld)) {
        const isWrong = (await isMarked(first)) || (await isMarked(second));
        result.unrelated++;
        result.wronglyMarked += Number(isWrong);
        if (isWrong) result.misses.push(`Wrongly marked: ${first} ${second}`);
      }
      if (result.pairs + result.unrelated > 0) results.push(result);
    }
    return results;
  } finally {
    await memory.close();
  }
}
