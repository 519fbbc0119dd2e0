// What ranking needs to know about entries, and the index does not hold because it changes.
import { promptsUnderWay } from "./answers.js";
import type { Database } from "./database.js";
import { expired } from "./expiries.js";
import { among, amongFew, indexedBy, NOTHING, sql } from "./sql.js";

export interface Standing {
  /** From each revised entry to the one that replaced it. */
  successors: Map<number, number>;
  /** For each entry that has feedback: how many more of its verdicts are good than bad. */
  balances: Map<number, number>;
  expired: number[];
  /** Prompts that await their replies. Empty unless they were asked for. */
  underWay: number[];
}

/** In one statement, since on a server each is a round trip. */
export async function standingIn(
  database: Database,
  namespace: string,
  { withUnderWay = false } = {},
): Promise<Standing> {
  const underWay = sql`UNION ALL SELECT seq, 'underWay', 0 FROM (${promptsUnderWay(namespace)}) AS unanswered`;
  const rows = await database.all<{ seq: number; sort: keyof Standing; value: number }>(sql`
    SELECT seq, 'successors' AS sort, successor AS value FROM entries ${indexedBy("entries_revised")}
    WHERE namespace = ${namespace} AND successor IS NOT NULL
    UNION ALL SELECT seq, 'balances', helpful - misleading - outdated FROM entries ${indexedBy("entries_judged")}
    WHERE namespace = ${namespace} AND helpful + misleading + outdated > 0
    UNION ALL SELECT seq, 'expired', 0 FROM (${expired(namespace)}) AS gone ${withUnderWay ? underWay : NOTHING}`);
  const standing: Standing = { successors: new Map(), balances: new Map(), expired: [], underWay: [] };
  for (const { seq, sort, value } of rows.sort((a, b) => a.seq - b.seq)) {
    if (sort === "expired" || sort === "underWay") standing[sort].push(seq);
    else standing[sort].set(seq, value);
  }
  return standing;
}

/** Every prompt that has the words of one of `seqs`. Those with the same words and speaker have the same `wording`. */
export function promptsLike(
  database: Database,
  namespace: string,
  seqs: readonly number[],
): Promise<{ seq: number; wording: string }[]> {
  const digests = sql`SELECT digest FROM entries WHERE seq ${among(seqs)}`;
  return database.all(sql`
    SELECT seq, digest || coalesce(speaker, '') AS wording FROM entries ${indexedBy("entries_by_digest")}
    WHERE digest ${amongFew(digests)} AND namespace = ${namespace} AND kind = 'prompt'`);
}
