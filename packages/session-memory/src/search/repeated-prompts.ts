import type { Database } from "@amk/core/sqlite";
import type { Corpus } from "./corpus.js";
import { best, byScore, VARIED_RESULTS, type Ranked } from "./rank.js";

/** Folding lets further prompts rise among the best, and those may be repeated too. */
const MAX_ROUNDS = 4;

const PROMPTS_LIKE = `
  SELECT seq, digest || coalesce(speaker, '') AS wording FROM entries
  WHERE +namespace = ? AND +kind = 'prompt'
    AND digest IN (SELECT digest FROM entries WHERE seq IN (SELECT value FROM json_each(?)))`;

/**
 * People give the same prompt in many conversations, and its copies would crowd out the replies. Keeps the best of
 * each in `scores`, and returns how many others it stands for, by document. It does the same for every page.
 */
export function foldRepeatedPrompts(
  database: Database,
  namespace: string,
  corpus: Corpus,
  scores: Float32Array,
): Map<number, number> {
  const repeats = new Map<number, number>();
  for (let round = 0; round < MAX_ROUNDS; round++) {
    const seqs = best(scores, VARIED_RESULTS).ranked.map(({ document }) => corpus.seq(document));
    const prompts = database
      .query<{ seq: number; wording: string }>(PROMPTS_LIKE)
      .all(namespace, JSON.stringify(seqs))
      .map(({ seq, wording }) => {
        const document = corpus.find(seq);
        return { document, wording, score: scores[document] ?? 0 };
      })
      .filter(({ score }) => score > 0);

    const kept = new Map<string, Ranked>();
    for (const prompt of prompts.sort(byScore)) {
      const first = kept.get(prompt.wording);
      if (!first) {
        kept.set(prompt.wording, prompt);
        continue;
      }
      scores[prompt.document] = 0;
      repeats.set(first.document, (repeats.get(first.document) ?? 0) + 1);
    }
    if (kept.size === prompts.length) break;
  }
  return repeats;
}
