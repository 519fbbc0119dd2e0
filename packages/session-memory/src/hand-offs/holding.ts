import type { Database } from "@amk/core/sqlite";
import { comparable } from "../store/erase.js";
import { deleteRuns } from "./run-rows.js";

/** Hand-offs by their ids. */
export interface HandOffIds {
  signals: string[];
  runs: string[];
}

const SIGNAL_WORDS = `SELECT id, concat_ws(' ', text, result, topic, sent_by, claimed_by) AS words
  FROM signals WHERE namespace = ?`;
const RUN_WORDS = `SELECT id, concat_ws(' ', goal, summary, begun_by) AS words FROM runs WHERE namespace = ?1
  UNION ALL SELECT id, concat_ws(' ', text, author, files) FROM runs JOIN run_events ON run = seq WHERE namespace = ?1`;

/** The signals and runs whose words hold `phrase`, in any case. */
export function handOffsHolding(database: Database, namespace: string, phrase: string): HandOffIds {
  const wanted = comparable(phrase);
  function ids(select: string): string[] {
    const rows = database.query<{ id: string; words: string }>(select).all(namespace);
    return [...new Set(rows.filter(({ words }) => comparable(words).includes(wanted)).map(({ id }) => id))];
  }
  return { signals: ids(SIGNAL_WORDS), runs: ids(RUN_WORDS) };
}

export function deleteHandOffs(database: Database, namespace: string, { signals, runs }: HandOffIds): void {
  const listed = "namespace = ? AND id IN (SELECT value FROM json_each(?))";
  database.query(`DELETE FROM signals WHERE ${listed}`).run(namespace, JSON.stringify(signals));
  deleteRuns(database, listed, namespace, JSON.stringify(runs));
}
