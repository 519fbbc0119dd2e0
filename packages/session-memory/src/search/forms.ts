import { inflectionsOf } from "@amk/core/search";
import { FREQUENCY_BITS } from "../store/search-index/packing.js";
import type { Corpus, Run, RunsOf } from "./corpus.js";

/** For a term of `query`, the term itself and the other forms that its language gives it. */
export function inflectionsIn(corpus: Corpus, query: string): (term: string) => string[] {
  const inflections = inflectionsOf(query, () => corpus.hasStems);
  return (term) => [term, ...(inflections.get(term) ?? [])];
}

/** Where any of a term's `inflections` occurs. */
export function runsInAnyForm(runsOf: RunsOf, inflections: readonly string[]): Run[] {
  const runs = inflections.flatMap((form) => runsOf(form));
  return inflections.length > 1 ? merged(runs) : runs;
}

/** One word is indexed under several stems, so a document counts once, with the highest frequency. */
function merged(runs: readonly Run[]): Run[] {
  return [...new Set(runs.map(({ base }) => base))].map((base) => {
    const all = Uint16Array.from(
      runs.filter((run) => run.base === base).flatMap(({ postings }) => [...postings]),
    ).sort();
    const isLast = (posting: number, index: number) =>
      (all[index + 1] ?? -1) >> FREQUENCY_BITS !== posting >> FREQUENCY_BITS;
    return { base, postings: all.filter(isLast) };
  });
}
