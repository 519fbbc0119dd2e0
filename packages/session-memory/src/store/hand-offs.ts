import { exists, type Database } from "./database.js";
import { comparable, markErased } from "./erase.js";
import { deleteRuns } from "./runs.js";
import { among, raw, sql, type Sql } from "./sql.js";

export type HandOffTable = "signals" | "runs";

/** Hand-offs by their ids. */
export type HandOffIds = Record<HandOffTable, string[]>;

export function hasHandOff(
  database: Database,
  table: HandOffTable,
  namespace: string,
  id: string,
): Promise<boolean> {
  return exists(database, sql`SELECT 1 FROM ${raw(table)} WHERE namespace = ${namespace} AND id = ${id}`);
}

/** The signals and runs whose words hold `phrase`, in any case. */
export async function handOffsHolding(
  database: Database,
  namespace: string,
  phrase: string,
): Promise<HandOffIds> {
  const wanted = comparable(phrase);
  async function ids(select: Sql): Promise<string[]> {
    const rows = await database.all<{ id: string; words: string }>(select);
    return [...new Set(rows.filter(({ words }) => comparable(words).includes(wanted)).map(({ id }) => id))];
  }
  const own = sql`WHERE namespace = ${namespace}`;
  return {
    signals: await ids(
      sql`SELECT id, concat_ws(' ', text, result, topic, sent_by, claimed_by) AS words FROM signals ${own}`,
    ),
    runs: await ids(sql`SELECT id, concat_ws(' ', goal, summary, begun_by) AS words FROM runs ${own}
      UNION ALL SELECT id, concat_ws(' ', text, author, files) FROM runs JOIN run_events ON run = seq ${own}`),
  };
}

/** Deletes hand-offs for good. Follow it with a scrub, outside the transaction. */
export async function forgetHandOffs(
  database: Database,
  namespace: string,
  { signals, runs }: HandOffIds,
): Promise<void> {
  await database.run(sql`DELETE FROM signals WHERE namespace = ${namespace} AND id ${among(signals)}`);
  await deleteRuns(database, sql`namespace = ${namespace} AND id ${among(runs)}`);
  await markErased(database);
}
