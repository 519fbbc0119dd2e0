export { openCodebaseMemory } from "./engine/codebase-memory.js";
export type {
  CodebaseMemory,
  CodebaseMemoryOptions,
  IndexOptions,
  IndexReport,
  QueryOptions,
} from "./engine/codebase-memory.js";
export type { TestCommand } from "./features/changes/test-commands.js";
export type { Changed, ChangedFile, ChangedOptions, ChangedSymbol } from "./features/changes/changed.js";
export type { Leftover } from "./features/changes/leftovers.js";
export type { CheckedCitation, Citations } from "./features/cite/cite.js";
export type { CiteRequest } from "./engine/questions.js";
export type { SymbolKind } from "./facts/symbol-kinds.js";
export type { Drift, DriftOptions } from "./features/drift.js";
export type { Companion } from "./features/history/companions/companions.js";
export type { PastChange, PastPlace, Why, WhyTarget } from "./features/history/why/answer.js";
export type { Impact, ImpactOptions } from "./features/impact/impact.js";
export type { Dependent, Reach, ReachedTest } from "./features/impact/reach.js";
export type { CallPath, Trace } from "./features/impact/trace.js";
export type { Diagram, DiagramRequest } from "./features/map/diagram.js";
export type { CodebaseMap } from "./features/map/draw-map.js";
export type { Shard } from "./features/map/shard.js";
export type { WriteMapOptions, WrittenMap } from "./features/map/write-map.js";
export type { Orphans, OrphansOptions } from "./features/orphans/orphans.js";
export type { Callees } from "./features/callees.js";
export type { Callers, PossibleCall } from "./features/callers.js";
export type { Coverage, PathStatus } from "./features/coverage.js";
export type { Definition, Definitions } from "./features/definitions.js";
export type { DependencySymbol } from "./features/dependency-symbols.js";
export type { FoundDocument } from "./features/find-documents.js";
export type { FindOptions, Found, FoundPage } from "./features/find.js";
export type { RankedFile } from "./features/rank/explain.js";
export type { Graph } from "./features/graph.js";
export type { Importers } from "./features/importers.js";
export type { Outline } from "./features/outline.js";
export type { Route } from "./model/model.js";
export type { NamingPlace } from "./features/routes/naming-places.js";
export type { RouteSetting, UnreadRoutes } from "./model/model.js";
export type { Requester } from "./features/routes/requesters.js";
export type { ListedRoute, Routes } from "./features/routes/routes.js";
export type { SearchOptions } from "./features/search.js";
export type { Sources } from "./features/show.js";
export type { Stats } from "./features/stats.js";
export type { CodeSymbol } from "./model/symbols.js";
export type { Use } from "./model/uses.js";
export type { Uses, UsesOptions } from "./features/uses.js";
export type { CertainUse, Mention, PossibleUse } from "./model/usage/tiers.js";
export { isAmkError } from "@amk/core";
export type { AmkError } from "@amk/core";
