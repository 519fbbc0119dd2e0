import { inflectionsOf, STEM_PREFIX } from "@amk/core/search";
import { FREQUENCY_BITS } from "../store/search-index/packing.js";
import type { Corpus, Run } from "./corpus.js";

/** Finds where a term of `query` occurs, in any of the forms that its language gives it. */
export function runsInAnyForm(corpus: Corpus, query: string): (term: string) => Run[] {
  const inflections = inflectionsOf(query, () => corpus.hasTermStartingWith(STEM_PREFIX));
  return (term) => {
    const others = inflections.get(term);
    return others ? merged([term, ...others].flatMap((form) => corpus.runs(form))) : corpus.runs(term);
  };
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
