export { openCodebaseMemory } from "./engine/codebase-memory.js";
export type {
  CodebaseMemory,
  CodebaseMemoryOptions,
  IndexOptions,
  IndexReport,
  QueryOptions,
} from "./engine/codebase-memory.js";
export type { Changed, ChangedFile, ChangedOptions, ChangedSymbol } from "./changes/changed.js";
export type { CheckedCitation, Citations } from "./cite/cite.js";
export type { CiteRequest } from "./engine/questions.js";
export type { SymbolKind } from "./facts/symbol-kinds.js";
export type { Drift, DriftOptions } from "./history/drift.js";
export type { Impact, ImpactOptions } from "./impact/impact.js";
export type { Dependent, Reach, ReachedTest } from "./impact/reach.js";
export type { CallPath, Trace } from "./impact/trace.js";
export type { Diagram, DiagramRequest } from "./map/diagram.js";
export type { CodebaseMap } from "./map/draw-map.js";
export type { Shard } from "./map/shard.js";
export type { WriteMapOptions, WrittenMap } from "./map/write-map.js";
export type { Orphans, OrphansOptions } from "./orphans/orphans.js";
export type { Callees } from "./queries/callees.js";
export type { Callers, PossibleCall } from "./queries/callers.js";
export type { Coverage, PathStatus } from "./queries/coverage.js";
export type { Definition, Definitions } from "./queries/definitions.js";
export type { FindOptions, Found } from "./queries/find.js";
export type { Graph } from "./queries/graph.js";
export type { Importers } from "./queries/importers.js";
export type { Outline } from "./queries/outline.js";
export type { Route, Routes } from "./queries/routes.js";
export type { SearchOptions } from "./queries/search.js";
export type { Sources } from "./queries/show.js";
export type { Stats } from "./queries/stats.js";
export type { CodeSymbol } from "./queries/symbols.js";
export type { Use } from "./queries/uses.js";
