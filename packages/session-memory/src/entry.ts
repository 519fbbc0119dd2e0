import type { Page } from "@amk/core/output";
import type { Metadata } from "./metadata.js";

export const ENTRY_KINDS = ["prompt", "reply", "fact", "rule"] as const;
/**
 * Prompts and replies are turns, which are pruned in time. A fact was remembered on purpose, and a rule is a lasting
 * instruction from the user. Both stay.
 */
export type EntryKind = (typeof ENTRY_KINDS)[number];

export const isTurn = (kind: EntryKind): boolean => kind === "prompt" || kind === "reply";

export const hasExpired = ({ expiresAt }: Entry): boolean =>
  expiresAt !== undefined && Date.parse(expiresAt) < Date.now();

export const VERDICTS = ["helpful", "misleading", "outdated"] as const;
export type Verdict = (typeof VERDICTS)[number];

export interface Entry {
  id: string;
  kind: EntryKind;
  text: string;
  /** An ISO time, in UTC. */
  at: string;
  /** Null for a fact that was remembered outside any conversation. */
  session: string | null;
  speaker: string | null;
  host: string | null;
  branch: string | null;
  /** The files that it touched or named, relative to the root. */
  files: string[];
  tags: string[];
  /** Where it came from, as declared: a link, a ticket, a person. */
  sources: string[];
  /** True when the text was too long, and its end was cut off. */
  truncated: boolean;
  /** How often each verdict was given. */
  feedback: Record<Verdict, number>;
  /** The id of the revision that replaced it. */
  supersededBy: string | null;
  /** The caller's name for a fact. A later fact under the same key replaces it. */
  key?: string;
  /** The caller's own data, whole but for its secrets. */
  metadata?: Metadata;
  /** For a fact that expires, the ISO time after which it is neither recalled nor offered. */
  expiresAt?: string;
  /** On an entry that was recalled or offered, a later fact that seems to say otherwise. */
  newer?: Pick<Entry, "id" | "at">;
}

/** What has become of a file or symbol since an entry named it. */
export interface CodeCheck {
  path: string;
  symbol?: string;
  /**
   * `file-changed`: the symbol's file changed, and no code graph could say whether the symbol did.
   * `unchecked`: the file is outside a sparse checkout, or in a submodule that is not checked out.
   */
  state: "current" | "changed" | "moved" | "gone" | "file-changed" | "unchecked";
  /** Where a moved symbol now is, as `path#symbol`. */
  movedTo?: string[];
}

export interface Remembered extends Entry {
  /** False when a current fact said the same already. */
  created: boolean;
  /** An earlier fact that says nearly the same, or that this one seems to contradict. It stays as it is. */
  similar?: Entry & { differs: boolean };
  /** The earlier fact under its key; or for a rule with no key, the earlier rules on its subject. */
  replaced?: Entry[];
  code: CodeCheck[];
}

export interface Hit extends Entry {
  /** Where it was found. Present when the call named `namespaces`. */
  namespace?: string;
  /** Comparable only within one answer. */
  score: number;
  /** The part of the text that matched best, on one line. */
  passage: string;
  /** True when it has no word of the query, and was found through the turns around it. */
  isContext: boolean;
  /** True when it has no word of the query, and was found by its meaning. */
  byMeaning: boolean;
  /** The id of an earlier wording, when that is what the query matched. */
  matchedEarlier: string | null;
  /** How many other prompts with the same words were left out. */
  repeats: number;
  code: CodeCheck[];
  /** True when any of `code` is no longer as it was. */
  stale: boolean;
}

export interface Recalled extends Page<Hit> {
  /** How many facts matched, and were left out because they have expired. Absent if none was. */
  expired?: number;
}

export interface SessionSummary {
  session: string;
  host: string | null;
  branch: string | null;
  entries: number;
  startedAt: string;
  lastAt: string;
  /** The start of its first entry. */
  opening: string;
}

export interface Stats {
  namespace: string;
  entries: number;
  prompts: number;
  replies: number;
  facts: number;
  rules: number;
  superseded: number;
  sessions: number;
  oldest: string | null;
  newest: string | null;
  path: string;
  /** Of the whole database, all namespaces together. */
  bytes: number;
}
