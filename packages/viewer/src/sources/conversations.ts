import { clip } from "@amk/core/output";
import * as v from "valibot";
import { LIMITS } from "./limits.js";
import { pageOf, texts, time, type Source } from "./source.js";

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
  }),
  v.transform((entry) => ({
    ...entry,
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
  const stats = await ask("session stats", {}, Stats);
  return entries && { ...entries, otherNamespaces: stats?.otherNamespaces ?? [] };
}
