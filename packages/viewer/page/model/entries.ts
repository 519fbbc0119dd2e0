import type { Conversations } from "../../src/snapshot.js";

export type Entry = Conversations["items"][number];

/** Why the agent is no longer given an entry, or `undefined` while it holds. */
export function lapseOf({ supersededBy, expiresAt, isDistrusted }: Entry): string | undefined {
  if (supersededBy !== null) return "superseded";
  if (expiresAt !== undefined && Date.parse(expiresAt) < Date.now()) return "expired";
  return isDistrusted ? "marked as wrong" : undefined;
}
