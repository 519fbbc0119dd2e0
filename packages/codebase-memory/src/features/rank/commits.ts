import { inverseDocumentFrequency } from "@amk/core/search";
import { cached } from "../../model/lists.js";
import type { CommitLog } from "../history/log.js";

/** A commit says less about each of its files the more of them it has. */
const SPREAD = 0.75;
const SATURATION = 0.3;
/** A file that changes often needs more commits with a word before that word describes it. */
const LENGTH_PENALTY = 0.04;

/** Recency falls with the logarithm of the number of commits since, from the first of these to the second. */
const RECENT = 10;
const FORGOTTEN = 10_000;

/** By path: 1 for a file of the last commit, and towards 0 for one that has long been left alone. */
export function recencies({ commits }: CommitLog): Map<string, number> {
  const found = new Map<string, number>();
  for (const [age, { files }] of commits.entries()) {
    const recency = 1 - Math.log1p(age / RECENT) / Math.log1p(FORGOTTEN / RECENT);
    for (const { path } of files) if (!found.has(path)) found.set(path, recency);
  }
  return found;
}

/** BM25 by path, over the subjects of each file's commits. They describe the code in the words of its users. */
export function scoreCommits(
  { commits }: CommitLog,
  terms: ReadonlyMap<string, number>,
  fileCount: number,
): Map<string, number> {
  const totals = new Map<string, number>();
  const byTerm = new Map<string, Map<string, number>>();
  const add = (counts: Map<string, number>, path: string, share: number) =>
    counts.set(path, (counts.get(path) ?? 0) + share);
  for (const { subjectTerms, files } of commits) {
    const share = files.length ** -SPREAD;
    for (const { path } of files) add(totals, path, share);
    for (const term of subjectTerms.split(" ")) {
      if (!terms.has(term)) continue;
      const counts = cached(byTerm, term, () => new Map<string, number>());
      for (const { path } of files) add(counts, path, share);
    }
  }

  const scores = new Map<string, number>();
  for (const [term, counts] of byTerm) {
    const worth =
      (terms.get(term) ?? 0) * inverseDocumentFrequency(Math.max(fileCount, totals.size), counts.size);
    for (const [path, count] of counts)
      add(scores, path, (worth * count) / (count + SATURATION + LENGTH_PENALTY * (totals.get(path) ?? 0)));
  }
  return scores;
}
