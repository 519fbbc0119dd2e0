export { cleanMetadata as redactMetadata } from "./capture/clean-metadata.js";
export type { CommandRecord } from "./command.js";
export type {
  CodeCheck,
  Entry,
  EntryKind,
  Hit,
  Recalled,
  Remembered,
  SessionSummary,
  Stats,
  Verdict,
} from "./entry.js";
export type { ErasedNamespace } from "./erase-namespace.js";
export type { ForgetPreview, Forgotten } from "./forget.js";
export type {
  Claim,
  EventKind,
  Run,
  RunEvent,
  RunOutcome,
  RunRecord,
  Signal,
  SignalState,
} from "./hand-off.js";
export type { HandOffs } from "./hand-offs/open.js";
export type { BeginOptions, EventOptions, Runs } from "./hand-offs/runs.js";
export type { ClaimOptions, SendOptions, Signals } from "./hand-offs/signals.js";
export type {
  Annotation,
  ContextOptions,
  FactOptions,
  Filters,
  ListOptions,
  PruneOptions,
  RecallOptions,
  Scope,
  Selection,
  Turn,
} from "./inputs.js";
export type { SessionMemory } from "./memory.js";
export type { Json, Metadata } from "./metadata.js";
export { openSessionMemory } from "./open.js";
export type { SessionMemoryOptions } from "./open.js";
export type { Pruned } from "./prune.js";
export type { Scrubbed } from "./scrub.js";
export type { SessionSettings } from "./settings.js";
export type { ImportReport } from "./transfer/import.js";
export { isAmkError } from "@amk/core";
export type { AmkError } from "@amk/core";
