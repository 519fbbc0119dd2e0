export type {
  CodeCheck,
  Entry,
  EntryKind,
  Hit,
  Remembered,
  SessionSummary,
  Stats,
  Verdict,
} from "./entry.js";
export type { Forgotten } from "./forget.js";
export type {
  Annotation,
  FactOptions,
  Filters,
  Paging,
  PruneOptions,
  Scope,
  Selection,
  Turn,
} from "./inputs.js";
export type { SessionMemory } from "./memory.js";
export { openSessionMemory } from "./open.js";
export type { SessionMemoryOptions } from "./open.js";
export type { SessionSettings } from "./settings.js";
export type { ImportReport } from "./transfer/import.js";
