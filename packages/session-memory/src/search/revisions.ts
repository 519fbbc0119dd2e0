import type { Database } from "@amk/core/sqlite";
import type { Corpus } from "./corpus.js";
import { WEIGHTS } from "./weights.js";

/**
 * Adjusts the scores. A revised entry gives its score to its current wording, and feedback moves a score a little.
 * Returns a map from each document to the `seq` of an earlier wording that scored higher than it.
 */
export function applyRevisionsAndFeedback(
  database: Database,
  namespace: string,
  corpus: Corpus,
  scores: Float32Array,
): Map<number, number> {
  const revised = database
    .query<{ seq: number; successor: number }>(
      "SELECT seq, successor FROM entries INDEXED BY entries_superseded WHERE successor IS NOT NULL AND namespace = ?",
    )
    .all(namespace);
  const successors = new Map(revised.map(({ seq, successor }) => [seq, successor]));
  const matchedEarlier = new Map<number, number>();

  for (const { seq, successor } of revised) {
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

  const judged = database.query<{ seq: number; balance: number }>(
    `SELECT seq, helpful - misleading - outdated AS balance FROM entries INDEXED BY entries_judged
     WHERE namespace = ? AND helpful + misleading + outdated > 0`,
  );
  for (const { seq, balance } of judged.all(namespace)) {
    const document = corpus.find(seq);
    const verdicts = Math.max(-WEIGHTS.maxVerdicts, Math.min(WEIGHTS.maxVerdicts, balance));
    scores[document] = (scores[document] ?? 0) * (1 + verdicts * WEIGHTS.verdict);
  }
  return matchedEarlier;
}
