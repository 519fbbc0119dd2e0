import { selectNumber, type Database } from "./database.js";
import { wasForgotten } from "./identity.js";
import { selectEntries, type Stored } from "./rows.js";
import { amongFew, indexedBy, joined, POSITION, sql } from "./sql.js";

const rulesOf = (namespace: string) =>
  sql`entries ${indexedBy("entries_rules")} WHERE namespace = ${namespace} AND kind = 'rule'`;

/** A namespace's rules, oldest first, with those that were replaced. */
export function selectRules(database: Database, namespace: string): Promise<Stored[]> {
  return selectEntries(
    database,
    sql`seq ${amongFew(sql`SELECT seq FROM ${rulesOf(namespace)}`)} ORDER BY at, seq`,
  );
}

/** The current facts that have `name` in their text or among their files, newest first. */
export function selectFactsNaming(database: Database, namespace: string, name: string): Promise<Stored[]> {
  const facts = sql`SELECT seq FROM entries ${indexedBy("entries_facts")}
    WHERE namespace = ${namespace} AND kind = 'fact' AND successor IS NULL
      AND (${POSITION}(files, ${name}) > 0 OR ${POSITION}(text, ${name}) > 0)`;
  return selectEntries(database, sql`seq ${amongFew(facts)} ORDER BY at DESC, seq DESC`);
}

/** The current entries that may be tied to one of `paths`: facts first, and then the latest. */
export function selectTiedTo(
  database: Database,
  namespace: string,
  paths: readonly string[],
  limit: number,
): Promise<Stored[]> {
  const ties = paths.map((path) => sql`${POSITION}(anchors, ${JSON.stringify(path)}) > 0`);
  return selectEntries(
    database,
    sql`namespace = ${namespace} AND successor IS NULL AND (${joined([sql`FALSE`, ...ties], " OR ")})
      ORDER BY kind = 'fact' DESC, seq DESC LIMIT ${limit}`,
  );
}

/** Whether a prompt is mostly the rules that were made of it, or is a rule that was forgotten since. */
export async function onlyStatesRules(
  database: Database,
  namespace: string,
  { entry, digest }: Stored,
): Promise<boolean> {
  const stated = sql`SELECT sum(length(text)) FROM ${rulesOf(namespace)} AND ${POSITION}(${entry.text}, text) > 0`;
  const length = (await selectNumber(database, stated)) ?? 0;
  const asRule = { namespace, kind: "rule", session: entry.session, digest } as const;
  return 2 * length > entry.text.length || wasForgotten(database, asRule, "in its conversation");
}
