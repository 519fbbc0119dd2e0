import { AmkError } from "@amk/core";
import { listed } from "@amk/core/output";
import type { Database } from "./database.js";
import { sql } from "./sql.js";

// Only UUIDs are shortened. Among names that people choose, `chat-1` must never select `chat-12`.
const UUID = /^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/i;
/** Where a UUID's groups end. Those that start with a time often share the first. */
const PREFIX_LENGTHS = [8, 13, 18, 23];
const MIN_PREFIX_LENGTH = 4;

export async function shortenSession(
  database: Database,
  namespace: string,
  session: string,
): Promise<string> {
  if (!UUID.test(session)) return session;
  const prefixes = PREFIX_LENGTHS.map((length) => session.slice(0, length));
  const others = (await namesFrom(database, namespace, prefixes[0] ?? session)).filter(
    (name) => name !== session,
  );
  const isUnique = (prefix: string) => !others.some((name) => name.startsWith(prefix));
  return prefixes.find(isUnique) ?? session;
}

export async function expandSession(database: Database, namespace: string, prefix: string): Promise<string> {
  if (prefix.length < MIN_PREFIX_LENGTH) return prefix;
  const names = await namesFrom(database, namespace, prefix);
  if (names.includes(prefix)) return prefix;
  const meant = names.filter((name) => UUID.test(name));
  if (meant.length <= 1) return meant[0] ?? prefix;
  throw new AmkError("ambiguous_session", `Several sessions start with ${prefix}: ${listed(meant, 5)}.`, {
    kind: "usage",
    hint: "Give more of the one that you mean.",
  });
}

async function namesFrom(database: Database, namespace: string, prefix: string): Promise<string[]> {
  const rows = await database.all<{ name: string }>(
    sql`SELECT name FROM sessions WHERE namespace = ${namespace} AND name >= ${prefix} AND name < ${`${prefix}\u{10ffff}`} ORDER BY name`,
  );
  return rows.map(({ name }) => name);
}
