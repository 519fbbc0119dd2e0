import type { AnchorState } from "@amk/core/anchors";

/** `ready` is ready to build: the plan is whole. `done` has every criterion met as well. */
export type Stage = "draft" | "ready" | "done";

export interface Place {
  path: string;
  line: number;
}

/** A spec as it stands against the code now. */
export interface Spec {
  slug: string;
  title: string;
  /** Its Markdown files, the one with the criteria first. */
  files: string[];
  lite: boolean;
  /** Whether its folder hides itself from git. */
  isPrivate: boolean;
  archived: boolean;
  /** When a file of it was last written. */
  updatedAt: string;
  stage: Stage;
  problem: string;
  criteria: Criterion[];
  /** Those that hold back the earliest stage come first. */
  findings: SpecFinding[];
  /** What could not be checked, and why. */
  skipped: string[];
  /** The last entry of `progress.md`. */
  progress?: string;
  next: string;
}

/**
 * - `open`: nobody says that it is met.
 * - `ticked`: its box was ticked by hand, with no evidence.
 * - `verified`: a command passed, and its wording, its code and its tests are as they were then.
 * - `reopened`: one of those has changed since; or it was met, but its last run failed.
 * - `unchecked`: it has evidence, which amk could not compare with the code.
 */
export type CriterionState = "open" | "ticked" | "verified" | "reopened" | "unchecked";

export interface Criterion extends Place {
  id: string;
  text: string;
  state: CriterionState;
  /** Why it is reopened or unchecked, or is open in spite of a run. */
  reason?: string;
  /** What the spec says will test it. */
  tests: (Place & { text: string })[];
  evidence?: Evidence;
}

/** A command that passed, and how the code that it spoke for stands now. */
export interface Evidence {
  /** As it was typed, less any secret. It is there to be judged: amk never runs it again. */
  command: string;
  /** Where it ran. Empty for the root. */
  folder: string;
  verifiedAt: string;
  /** Whether it ran in this checkout. If not, it came with a clone or a copy, and is its author's claim. */
  local: boolean;
  /** The last lines that it printed. */
  output: string;
  anchors: AnchorState[];
  tests: AnchorState[];
}

export type Rule =
  | "unreadable"
  | "missing-section"
  | "template-text"
  | "missing-id"
  | "duplicate-id"
  | "open-question"
  | "untested"
  | "unverified-assumption"
  | "unticked"
  | "reopened"
  | "unchecked"
  | "no-evidence"
  | "citation"
  | "no-reason"
  | "blast-radius";

export interface SpecFinding extends Place {
  rule: Rule;
  /** The first stage that it holds back. A warning holds back none. */
  blocks?: "ready" | "done";
  message: string;
  fix: string;
}
