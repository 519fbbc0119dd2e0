import { clip } from "@amk/core/output";
import * as v from "valibot";
import { LIMITS } from "./limits.js";
import { count, pageOf, texts, time, type Source } from "./source.js";

const nullableText = v.nullable(v.string());

const Entry = v.pipe(
  v.object({
    id: v.string(),
    kind: v.picklist(["prompt", "reply", "fact", "rule"]),
    text: v.string(),
    at: time,
    shortSession: nullableText,
    host: nullableText,
    branch: nullableText,
    files: texts,
    tags: texts,
    supersededBy: nullableText,
    expiresAt: v.optional(time),
    feedback: v.object({ helpful: count, misleading: count, outdated: count }),
  }),
  v.transform(({ feedback: { helpful, misleading, outdated }, ...entry }) => ({
    ...entry,
    /** The agent is no longer given such an entry unasked. */
    isDistrusted: helpful < misleading + outdated,
    text: clip(entry.text, LIMITS.text),
    isCut: entry.text.length > LIMITS.text,
  })),
);

const Stats = v.object({ otherNamespaces: texts });

export type Conversations = NonNullable<Awaited<ReturnType<typeof readConversations>>>;

/** The latest entries first. */
export async function readConversations({ ask, shared }: Source) {
  if (shared) return undefined;
  const entries = await ask("session list", { limit: LIMITS.entries }, pageOf(Entry));
  // A rule stands however old it is, so the rules do not compete with the latest entries for room.
  const rules = await ask("session list", { kind: "rule", limit: LIMITS.rules }, pageOf(Entry));
  const stats = await ask("session stats", {}, Stats);
  return entries && rules && { ...entries, rules, otherNamespaces: stats?.otherNamespaces ?? [] };
}
