import type { Standing } from "../store/standing.js";
import type { Corpus } from "./corpus.js";
import { WEIGHTS } from "./weights.js";

/**
 * Adjusts the scores. A revised entry gives its score to its current wording, and feedback moves a score a little.
 * Returns a map from each document to the `seq` of an earlier wording that scored higher than it.
 */
export function applyRevisionsAndFeedback(
  { successors, balances }: Standing,
  corpus: Corpus,
  scores: Float32Array,
): Map<number, number> {
  const matchedEarlier = new Map<number, number>();

  for (const [seq, successor] of successors) {
    const earlier = corpus.find(seq);
    const score = scores[earlier] ?? 0;
    if (score === 0) continue;
    scores[earlier] = 0;

    let latest = successor;
    for (let step = 0; step < successors.size && successors.has(latest); step++) {
      latest = successors.get(latest) ?? latest;
    }
    const current = corpus.find(latest);
    if (score <= (scores[current] ?? Infinity)) continue;
    scores[current] = score;
    matchedEarlier.set(current, seq);
  }

  for (const [seq, balance] of balances) {
    const document = corpus.find(seq);
    const verdicts = Math.max(-WEIGHTS.maxVerdicts, Math.min(WEIGHTS.maxVerdicts, balance));
    scores[document] = (scores[document] ?? 0) * (1 + verdicts * WEIGHTS.verdict);
  }
  return matchedEarlier;
}
