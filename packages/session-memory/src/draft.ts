import { clip } from "@amk/core/output";
import { cleanLabel, cleanText } from "./capture/clean.js";
import { takeAnchors, type SymbolSearch } from "./code/anchors.js";
import { currentBranch } from "./code/checkout.js";
import type { Context } from "./context.js";
import type { EntryKind } from "./entry.js";
import type { Checked } from "./inputs.js";
import { entryDigest } from "./store/identity.js";
import type { Draft } from "./store/insert.js";
import { isoTime } from "./time.js";

type Input = Checked<"fact">;

const ASSISTANT = /^(?:assistant|agent|ai|bot|model|claude|codex|gemini|copilot)$/i;

export function kindOfTurn({ kind, speaker }: Checked<"turn">): EntryKind {
  return kind ?? (ASSISTANT.test(speaker ?? "") ? "reply" : "prompt");
}

/** Cleans `input` for storing, and takes no anchors. It suits imported entries, whose code has changed since. */
export function plainDraft(context: Context, kind: EntryKind, input: Input): Draft {
  const whole = cleanText(input.text);
  const { maxEntryLength } = context.settings;
  return {
    namespace: input.namespace ?? context.namespace,
    kind,
    text: clip(whole, maxEntryLength),
    truncated: whole.length > maxEntryLength,
    digest: entryDigest(whole, input),
    at: isoTime(input.at ?? Date.now()),
    session: input.session ?? null,
    speaker: input.speaker || null,
    host: input.host || null,
    branch: input.branch || null,
    files: input.files.map(cleanLabel),
    tags: [...new Set(input.tags)],
    sources: [...new Set(input.sources)],
    feedback: { helpful: 0, misleading: 0, outdated: 0 },
    anchors: [],
    ...(input.key !== undefined && { key: input.key }),
    ...(input.metadata && { metadata: input.metadata }),
    ...(typeof input.expires === "number" && { expiresAt: isoTime(input.expires) }),
  };
}

/** Makes drafts that are tied to the project as it is now: its branch, and the code that each names. */
export async function drafter(context: Context, symbolSearch: SymbolSearch) {
  const checkedOut = context.root === undefined ? null : await currentBranch(context.root);
  const branch = checkedOut && cleanLabel(checkedOut);

  return async (kind: EntryKind, input: Input): Promise<Draft> => {
    const draft = plainDraft(context, kind, input);
    return { ...draft, branch: draft.branch ?? branch, ...(await takeAnchors(context, draft, symbolSearch)) };
  };
}
