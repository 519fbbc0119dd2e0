import type { EntryKind } from "../entry.js";
import type { Metadata } from "../metadata.js";
import { selectNumbers, type Database } from "./database.js";
import { fieldDigests } from "./identity.js";
import {
  among,
  inAnyCase,
  indexedBy,
  itemsOf,
  joined,
  MATCHES,
  raw,
  sql,
  unindexed,
  type Sql,
} from "./sql.js";

export interface Conditions {
  namespace: string;
  ids?: readonly string[];
  kind?: EntryKind;
  session?: string;
  branch?: string;
  tags?: readonly string[];
  anyTags?: readonly string[];
  speaker?: string;
  key?: string;
  keyPrefix?: string;
  metadata?: Metadata;
  since?: number;
  until?: number;
}

/** Selects one conversation's entries. */
export function inSession(namespace: string, session: string | null): Sql {
  return sql`session_key = (SELECT key FROM sessions WHERE namespace = ${namespace} AND name = ${session})`;
}

function hasTags(namespace: string, tags: readonly string[], needed: "all" | "any"): Sql {
  const isOwn = sql`EXISTS (SELECT 1 FROM ${itemsOf(raw("tagged.tags"), "own")} WHERE own.value ${MATCHES} wanted.value)`;
  const wanted = sql`SELECT 1 FROM ${itemsOf(inAnyCase(tags), "wanted")}`;
  const test =
    needed === "all"
      ? sql`NOT EXISTS (${wanted} WHERE NOT ${isOwn})`
      : sql`EXISTS (${wanted} WHERE ${isOwn})`;
  return sql`seq IN (SELECT seq FROM entries AS tagged ${indexedBy("entries_tagged")}
    WHERE namespace = ${namespace} AND tags <> '[]' AND ${test})`;
}

function hasKey(namespace: string, first: string, last: string): Sql {
  return sql`seq IN (SELECT seq FROM entry_keys WHERE namespace = ${namespace} AND key BETWEEN ${first} AND ${last})`;
}

function hasFields(digests: readonly string[]): Sql {
  return sql`seq IN (SELECT seq FROM entry_fields WHERE digest ${among(digests)}
    GROUP BY ${unindexed("seq")} HAVING count(*) = ${digests.length})`;
}

function isSpokenBy(speaker: string): Sql {
  return sql`speaker ${MATCHES} (SELECT value FROM ${itemsOf(inAnyCase([speaker]), "wanted")})`;
}

/** The tests that select few rows, and the others. */
function testsOf(conditions: Conditions): { selective: Sql[]; others: Sql[] } {
  const { namespace, ids, kind, session, branch, speaker, since, until } = conditions;
  const { tags, anyTags, key, keyPrefix, metadata = {} } = conditions;
  const selective: Sql[] = [];
  if (tags?.length) selective.push(hasTags(namespace, tags, "all"));
  if (anyTags) selective.push(hasTags(namespace, anyTags, "any"));
  if (key !== undefined) selective.push(hasKey(namespace, key, key));
  if (keyPrefix !== undefined) selective.push(hasKey(namespace, keyPrefix, `${keyPrefix}\u{10ffff}`));
  const digests = fieldDigests(namespace, metadata);
  if (digests.length > 0) selective.push(hasFields(digests));
  if (session !== undefined) selective.push(inSession(namespace, session));
  if (ids !== undefined)
    selective.push(sql`seq IN (SELECT seq FROM entries WHERE namespace = ${namespace} AND id ${among(ids)})`);

  const others: Sql[] = [];
  if (kind !== undefined) others.push(sql`kind = ${kind}`);
  if (branch !== undefined) others.push(sql`branch = ${branch}`);
  if (speaker !== undefined) others.push(isSpokenBy(speaker));
  if (since !== undefined) others.push(sql`at >= ${since}`);
  if (until !== undefined) others.push(sql`at <= ${until}`);
  return { selective, others };
}

/** False when `conditions` select the whole namespace. */
export function narrows(conditions: Conditions): boolean {
  const { selective, others } = testsOf(conditions);
  return selective.length + others.length > 0;
}

/** `conditions` as what follows `WHERE` in a query of `entries`. */
export function whereClause(conditions: Conditions): Sql {
  const { selective, others } = testsOf(conditions);
  // SQLite would otherwise walk the whole namespace for the few rows of a session, a tag or a key.
  const column = selective.length > 0 ? unindexed("namespace") : raw("namespace");
  return joined([sql`${column} = ${conditions.namespace}`, ...selective, ...others], " AND ");
}

/** In no particular order. */
export function seqsWhere(database: Database, conditions: Conditions): Promise<number[]> {
  return selectNumbers(database, sql`SELECT seq FROM entries WHERE ${whereClause(conditions)}`);
}
