import type { CodeCheck } from "./entry.js";

const SIGNAL_STATES = ["pending", "claimed", "acked", "expired"] as const;
/** A signal whose lease has lapsed is pending again. */
export type SignalState = (typeof SIGNAL_STATES)[number];

/** `open` is pending or claimed. */
export const SIGNAL_FILTERS = ["open", ...SIGNAL_STATES, "all"] as const;
export type SignalFilter = (typeof SIGNAL_FILTERS)[number];

/** Work that one agent has left for another. Times are ISO. */
export interface Signal {
  id: string;
  state: SignalState;
  text: string;
  topic: string | null;
  sentBy: string | null;
  sentAt: string;
  branch: string | null;
  expiresAt: string | null;
  /** How often it has been claimed. */
  claims: number;
  /** The name that its latest claimant gave. */
  claimedBy: string | null;
  /** Null unless it is claimed. */
  leaseEndsAt: string | null;
  ackedAt: string | null;
  result: string | null;
}

export interface Claim extends Signal {
  /** Proves who the holder is. Only the claim returns it, and each claim has its own. */
  lease: string;
}

export const EVENT_KINDS = ["plan", "step", "decision", "blocker", "checkpoint"] as const;
export type EventKind = (typeof EVENT_KINDS)[number];

export const OUTCOMES = ["succeeded", "partial", "failed", "abandoned"] as const;
export type RunOutcome = (typeof OUTCOMES)[number];

export const RUN_FILTERS = ["open", "completed", "all"] as const;
export type RunFilter = (typeof RUN_FILTERS)[number];

/** The record of one piece of work. */
export interface Run {
  id: string;
  goal: string;
  begunBy: string | null;
  begunAt: string;
  branch: string | null;
  updatedAt: string;
  /** How many it has, which is the number of the last. */
  events: number;
  /** Null while it is open. */
  outcome: RunOutcome | null;
  summary: string | null;
}

export interface RunEvent {
  /** From 1, with no gaps. */
  number: number;
  kind: EventKind;
  text: string;
  by: string | null;
  at: string;
  files: string[];
}

/** What an agent needs to pick a run up. */
export interface RunRecord {
  run: Run;
  items: RunEvent[];
  total: number;
  /** How many events come before `items`. */
  offset: number;
  /** The files that have changed or gone since an event last named them. */
  changed: CodeCheck[];
}

/** False for `created` means that this repeats an earlier call, and nothing was stored. */
export type Written<Value> = Value & { created: boolean };
