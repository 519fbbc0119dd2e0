import { AmkError } from "@amk/core";
import { listed } from "@amk/core/output";
import type { Database } from "@amk/core/sqlite";

// Only UUIDs are shortened. Among names that people choose, `chat-1` must never select `chat-12`.
const UUID = /^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/i;
/** Where a UUID's groups end. Those that start with a time often share the first. */
const PREFIX_LENGTHS = [8, 13, 18, 23];
const MIN_PREFIX_LENGTH = 4;

export function shortenSession(database: Database, namespace: string, session: string): string {
  if (!UUID.test(session)) return session;
  const prefixes = PREFIX_LENGTHS.map((length) => session.slice(0, length));
  const isUnique = (prefix: string) =>
    namesFrom(database, namespace, prefix).every((name) => name === session);
  return prefixes.find(isUnique) ?? session;
}

export function expandSession(database: Database, namespace: string, prefix: string): string {
  if (prefix.length < MIN_PREFIX_LENGTH) return prefix;
  const names = namesFrom(database, namespace, prefix);
  if (names.includes(prefix)) return prefix;
  const meant = names.filter((name) => UUID.test(name));
  if (meant.length <= 1) return meant[0] ?? prefix;
  throw new AmkError("ambiguous_session", `Several sessions start with ${prefix}: ${listed(meant, 5)}.`, {
    kind: "usage",
    hint: "Give more of the one that you mean.",
  });
}

function namesFrom(database: Database, namespace: string, prefix: string): string[] {
  return database
    .query<{ name: string }>("SELECT name FROM sessions WHERE namespace = ? AND name >= ? AND name < ?")
    .all(namespace, prefix, `${prefix}\u{10ffff}`)
    .map(({ name }) => name);
}
