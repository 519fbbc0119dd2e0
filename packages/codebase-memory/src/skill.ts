import type { Skill } from "@amk/core";
import { openCodebaseMemory, type CodebaseMemory } from "./engine/codebase-memory.js";
import { hooks } from "./hook-skill.js";
import { callees, callers } from "./operations/calls.js";
import { changed } from "./operations/changed.js";
import { file, importers } from "./operations/files.js";
import { graph, graphSummary } from "./operations/graph.js";
import { impact, trace } from "./operations/impact.js";
import { coverage, index, map, mapWrite, stats } from "./operations/project.js";
import { routes } from "./operations/routes.js";
import { def, find, search, show } from "./operations/symbols.js";
import { cite, drift, orphans } from "./operations/upkeep.js";
import { uses } from "./operations/uses.js";
import { why } from "./operations/why.js";

export const skill: Skill<CodebaseMemory> = {
  apiVersion: 1,
  name: "codebase",
  description: "The code graph",
  operations: [
    map,
    find,
    search,
    def,
    show,
    uses,
    callers,
    callees,
    trace,
    file,
    importers,
    routes,
    impact,
    changed,
    why,
    orphans,
    cite,
    coverage,
    stats,
    drift,
    graph,
    graphSummary,
    index,
    mapWrite,
  ],
  open: ({ root, services, shared, onProgress, onWarning }) =>
    openCodebaseMemory({
      root,
      embedder: () => services.embedder(),
      memoriesOn: (places) => services.memoriesOn(places),
      shared,
      onProgress,
      onWarning,
    }),
  hooks,
  vectors: (memory) => memory.vectors(),
  codeGraph: (memory) => memory.codeGraph,
  briefing: { title: "Code", order: 10, share: 5, gather: (memory, { task }) => memory.brief(task) },
  serving: {
    defaults: ["map", "find", "def", "show", "uses", "callers", "impact", "changed", "why", "coverage"],
    listed: {
      uses: {
        description: "Every use of a symbol, field or string. Use in place of grep.",
        fields: { target: "name, Class.member, path#name or any text", offset: "" },
      },
      show: {
        description: "One symbol's source, or a long one's outline.",
        fields: { symbol: "", lines: "As 120-160" },
      },
      changed: {
        description: "After editing: the tests to run, and what you forgot.",
        fields: { base: "A revision; default HEAD" },
      },
      why: {
        description: "The commits that changed some code, and why.",
        fields: { target: "A symbol, file or path:line" },
      },
    },
    resources: [
      { operation: "map", title: "Map of the codebase" },
      { operation: "map", title: "Shard of one module", field: "module" },
    ],
  },
  guidance: async () => (await import("./operations/guidance.js")).guidance,
  staleClaims: async (request) =>
    (await import("./features/cite/instructions/stale.js")).staleClaims(request),
  diagnose: async ({ root }) => (await import("./operations/diagnose.js")).diagnose(root),
};

/** The operations whose data another skill reads, so that the compiler can check that skill. */
export type ReadOperation =
  typeof changed | typeof coverage | typeof drift | typeof graphSummary | typeof routes | typeof stats;
