import type { Database } from "../store/database.js";
import { promptsLike } from "../store/standing.js";
import type { Corpus } from "./corpus.js";
import { best, byScore, VARIED_RESULTS, type Ranked } from "./rank.js";

/** Folding lets further prompts rise among the best, and those may be repeated too. */
const MAX_ROUNDS = 4;

/**
 * People give the same prompt in many conversations, and its copies would crowd out the replies. Keeps the best of
 * each in `scores`, and returns how many others it stands for, by document. It does the same for every page.
 */
export async function foldRepeatedPrompts(
  database: Database,
  corpus: Corpus,
  scores: Float32Array,
): Promise<Map<number, number>> {
  const repeats = new Map<number, number>();
  for (let round = 0; round < MAX_ROUNDS; round++) {
    const seqs = best(scores, VARIED_RESULTS).ranked.map(({ document }) => corpus.seq(document));
    if (seqs.length === 0) break;
    const prompts = (await promptsLike(database, corpus.namespace, seqs))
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
