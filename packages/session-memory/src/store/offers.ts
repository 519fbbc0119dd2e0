// What each conversation has been offered already. A shell command has the negative of its number, which no entry has.
import { insertRows, selectNumbers, UNLESS_PRESENT, type Database } from "./database.js";
import { among, sql } from "./sql.js";

export function offeredSeqs(database: Database, namespace: string, session: string): Promise<number[]> {
  return selectNumbers(
    database,
    sql`SELECT seq FROM offers WHERE namespace = ${namespace} AND session = ${session}`,
  );
}

export async function markOffered(
  database: Database,
  namespace: string,
  session: string,
  seqs: readonly number[],
): Promise<void> {
  const rows = seqs.map((seq) => ({ namespace, session, seq, at: Date.now() }));
  await insertRows(database, "offers", rows, UNLESS_PRESENT);
}

export async function clearOffers(
  database: Database,
  namespace: string,
  sessions: readonly string[],
): Promise<void> {
  await database.run(sql`DELETE FROM offers WHERE namespace = ${namespace} AND session ${among(sessions)}`);
}
