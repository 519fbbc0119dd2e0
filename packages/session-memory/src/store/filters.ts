import type { Database, SqlValue } from "@amk/core/sqlite";
import type { EntryKind } from "../entry.js";
import type { Metadata } from "../metadata.js";
import { fieldDigests } from "./identity.js";
import { selectNumbers } from "./rows.js";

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

export interface Clause {
  sql: string;
  parameters: SqlValue[];
  /** False when it selects the whole namespace. */
  narrows: boolean;
}

const HAS_TAGS = `seq IN (
  SELECT seq FROM entries AS tagged INDEXED BY entries_tagged WHERE namespace = ? AND tags <> '[]' AND NOT EXISTS (
    SELECT 1 FROM json_each(?) AS wanted WHERE NOT EXISTS (
      SELECT 1 FROM json_each(tagged.tags) AS own WHERE own.value GLOB wanted.value)))`;

const HAS_ANY_TAG = `seq IN (
  SELECT seq FROM entries AS tagged INDEXED BY entries_tagged WHERE namespace = ? AND tags <> '[]' AND EXISTS (
    SELECT 1 FROM json_each(?) AS wanted, json_each(tagged.tags) AS own WHERE own.value GLOB wanted.value))`;
const HAS_KEY = "seq IN (SELECT seq FROM entry_keys WHERE namespace = ? AND key BETWEEN ? AND ?)";
const HAS_FIELDS = `seq IN (
  SELECT seq FROM entry_fields WHERE digest IN (SELECT value FROM json_each(?)) GROUP BY +seq HAVING count(*) = ?)`;
const IN_SESSION = "session_key = (SELECT key FROM sessions WHERE namespace = ? AND name = ?)";

type Part = [sql: string, ...parameters: SqlValue[]];

/** A GLOB pattern for `tag` in any case. SQLite's own `lower` and LIKE know only ASCII. */
function inAnyCase(tag: string): string {
  return tag.replace(/[^]/gu, (character) => {
    const upper = character.toUpperCase();
    // After another letter, a sigma has a second lower case.
    const forms = [
      character,
      upper,
      character.toLowerCase(),
      upper.toLowerCase(),
      `a${upper}`.toLowerCase().slice(1),
    ];
    const letters = new Set(forms.filter((form) => form.length === character.length));
    return letters.size > 1 || "*?[".includes(character) ? `[${[...letters].join("")}]` : character;
  });
}

/** `conditions` as what follows `WHERE` in a query of `entries`. */
export function whereClause(conditions: Conditions): Clause {
  const { namespace, ids, kind, session, branch, speaker, since, until } = conditions;
  const { tags, anyTags, key, keyPrefix, metadata = {} } = conditions;
  const selective: Part[] = [];
  if (tags?.length) selective.push([HAS_TAGS, namespace, JSON.stringify(tags.map(inAnyCase))]);
  if (anyTags) selective.push([HAS_ANY_TAG, namespace, JSON.stringify(anyTags.map(inAnyCase))]);
  if (key !== undefined) selective.push([HAS_KEY, namespace, key, key]);
  if (keyPrefix !== undefined) selective.push([HAS_KEY, namespace, keyPrefix, `${keyPrefix}\u{10ffff}`]);
  const digests = fieldDigests(namespace, metadata);
  if (digests.length > 0) selective.push([HAS_FIELDS, JSON.stringify(digests), digests.length]);
  if (session !== undefined) selective.push([IN_SESSION, namespace, session]);

  const parts = [...selective];
  if (ids !== undefined) parts.push(["id IN (SELECT value FROM json_each(?))", JSON.stringify(ids)]);
  if (kind !== undefined) parts.push(["kind = ?", kind]);
  if (branch !== undefined) parts.push(["branch = ?", branch]);
  if (speaker !== undefined) parts.push(["speaker GLOB ?", inAnyCase(speaker)]);
  if (since !== undefined) parts.push(["at >= ?", since]);
  if (until !== undefined) parts.push(["at <= ?", until]);

  // A session, a tag or a key selects few rows. The `+` keeps SQLite from walking the whole namespace instead.
  const inNamespace = selective.length > 0 ? "+namespace = ?" : "namespace = ?";
  return {
    sql: [inNamespace, ...parts.map(([sql]) => sql)].join(" AND "),
    parameters: [namespace, ...parts.flatMap(([, ...parameters]) => parameters)],
    narrows: parts.length > 0,
  };
}

export function seqsWhere(database: Database, conditions: Conditions): number[] {
  const { sql, parameters } = whereClause(conditions);
  return selectNumbers(database, `SELECT seq FROM entries WHERE ${sql}`, ...parameters);
}
