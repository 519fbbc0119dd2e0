import type { Database } from "@amk/core/sqlite";
import { PRIVATE_MARK } from "../capture/private-tags.js";
import type { Entry } from "../entry.js";
import { addFact, linkSuccessor } from "../store/amend.js";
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
export function keepRule(database: Database, draft: Draft): KeptRule {
  const kept = addFact(database, draft);
  const replaced: Entry[] = [];
  if (!kept.created) return { ...kept, replaced };

  const own = stated(kept);
  for (const other of selectRules(database, draft.namespace)) {
    if (other.seq === kept.seq || other.entry.supersededBy !== null) continue;
    if (other.entry.at > kept.entry.at) {
      if (replaces(stated(other), own)) linkSuccessor(database, kept.seq, other.seq);
    } else if (replaces(own, stated(other))) {
      linkSuccessor(database, other.seq, kept.seq);
      replaced.push(other.entry);
    }
  }
  return { ...kept, replaced };
}

/** Keeps `sentences` of a prompt as rules, and returns those that are new. */
export function keepRulesOf(
  database: Database,
  prompt: Draft,
  sentences: readonly string[],
  from: "hook" | "transcript",
): KeptRule[] {
  return sentences.flatMap((text) => {
    // With a part left out, it may no longer say what the user meant.
    if (text.includes(PRIVATE_MARK)) return [];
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
        ? wasForgotten(database, draft, "in its conversation")
        : wasForgotten(database, draft, "anywhere") ||
          twinsOf(database, draft).some(
            ({ entry }) =>
              entry.supersededBy === null || entry.session === draft.session || entry.at >= draft.at,
          );
    const kept = isSettled ? undefined : keepRule(database, draft);
    return kept?.created ? [kept] : [];
  });
}

export const stated = ({ entry: { text, files } }: Stored): Stated => ({
  text,
  subject: subjectOf(text, files),
});
