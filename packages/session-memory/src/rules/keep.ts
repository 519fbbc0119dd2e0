import { PRIVATE_MARK } from "../capture/private-tags.js";
import type { Entry } from "../entry.js";
import { addFact, linkSuccessor } from "../store/amend.js";
import type { Database } from "../store/database.js";
import { digestOf, twinsOf, wasForgotten } from "../store/identity.js";
import type { Draft } from "../store/insert.js";
import type { Stored } from "../store/rows.js";
import { selectRules } from "../store/rules.js";
import { replaces, type Stated } from "./replaces.js";
import { subjectOf } from "./subject.js";

export interface KeptRule extends Stored {
  /** False when a current rule said the same already. */
  created: boolean;
  replaced: Entry[];
}

/** Stores a rule, which replaces the earlier ones on its subject. One that is imported may itself be the earlier. */
export async function keepRule(database: Database, draft: Draft): Promise<KeptRule> {
  const kept = await addFact(database, draft);
  const replaced: Entry[] = [];
  if (!kept.created) return { ...kept, replaced };

  const own = stated(kept);
  for (const other of await selectRules(database, draft.namespace)) {
    if (other.seq === kept.seq || other.entry.supersededBy !== null) continue;
    if (other.entry.at > kept.entry.at) {
      if (replaces(stated(other), own)) await linkSuccessor(database, kept.seq, other.seq);
    } else if (replaces(own, stated(other))) {
      await linkSuccessor(database, other.seq, kept.seq);
      replaced.push(other.entry);
    }
  }
  return { ...kept, replaced };
}

/** Keeps `sentences` of a prompt as rules, and returns those that are new. */
export async function keepRulesOf(
  database: Database,
  prompt: Draft,
  sentences: readonly string[],
  from: "hook" | "transcript",
): Promise<KeptRule[]> {
  const created: KeptRule[] = [];
  for (const text of sentences) {
    // With a part left out, it may no longer say what the user meant.
    if (text.includes(PRIVATE_MARK)) continue;
    const isNamed = ({ path }: { path: string }) => text.includes(path);
    const files = prompt.files.filter((path) => isNamed({ path }));
    const anchors = prompt.anchors.filter(isNamed);
    const draft: Draft = {
      ...prompt,
      kind: "rule",
      text,
      digest: digestOf(text),
      truncated: false,
      files,
      anchors,
    };

    // Words that the user says again count again, even if they were replaced or forgotten. A transcript is only read again.
    const isSettled =
      from === "hook"
        ? await wasForgotten(database, draft, "in its conversation")
        : (await wasForgotten(database, draft, "anywhere")) ||
          (await twinsOf(database, draft)).some(
            ({ entry }) =>
              entry.supersededBy === null || entry.session === draft.session || entry.at >= draft.at,
          );
    const kept = isSettled ? undefined : await keepRule(database, draft);
    if (kept?.created) created.push(kept);
  }
  return created;
}

export const stated = ({ entry: { text, files } }: Stored): Stated => ({
  text,
  subject: subjectOf(text, files),
});
