import type { SqlValue } from "@amk/core/sqlite";
import type { EntryKind } from "../entry.js";

export interface Conditions {
  namespace: string;
  ids?: readonly string[];
  kind?: EntryKind;
  session?: string;
  branch?: string;
  tags?: readonly string[];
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
export function whereClause({
  namespace,
  ids,
  kind,
  session,
  branch,
  tags,
  since,
  until,
}: Conditions): Clause {
  const parts: [sql: string, ...parameters: SqlValue[]][] = [];
  if (ids !== undefined) parts.push(["id IN (SELECT value FROM json_each(?))", JSON.stringify(ids)]);
  if (kind !== undefined) parts.push(["kind = ?", kind]);
  if (branch !== undefined) parts.push(["branch = ?", branch]);
  if (since !== undefined) parts.push(["at >= ?", since]);
  if (until !== undefined) parts.push(["at <= ?", until]);
  if (tags?.length) parts.push([HAS_TAGS, namespace, JSON.stringify(tags.map(inAnyCase))]);
  if (session !== undefined) {
    parts.push([
      "session_key = (SELECT key FROM sessions WHERE namespace = ? AND name = ?)",
      namespace,
      session,
    ]);
  }

  // A session or a tag selects few rows. The `+` keeps SQLite from walking the whole namespace instead.
  const inNamespace = session !== undefined || tags?.length ? "+namespace = ?" : "namespace = ?";
  return {
    sql: [inNamespace, ...parts.map(([sql]) => sql)].join(" AND "),
    parameters: [namespace, ...parts.flatMap(([, ...parameters]) => parameters)],
    narrows: parts.length > 0,
  };
}
