import type { Skill } from "@amk/core";
import { openCodebaseMemory, type CodebaseMemory } from "./engine/codebase-memory.js";
import { callees, callers } from "./operations/calls.js";
import { file, importers } from "./operations/files.js";
import { coverage, graph, index, map, stats } from "./operations/project.js";
import { routes } from "./operations/routes.js";
import { def, find, show } from "./operations/symbols.js";

export const skill: Skill<CodebaseMemory> = {
  apiVersion: 1,
  name: "codebase",
  description: "The code graph",
  operations: [
    map,
    find,
    def,
    show,
    callers,
    callees,
    file,
    importers,
    routes,
    coverage,
    stats,
    graph,
    index,
  ],
  open: ({ root, onProgress, onWarning }) => openCodebaseMemory({ root, onProgress, onWarning }),
  codeGraph: (memory) => memory.codeGraph,
  briefing: { title: "Code", order: 10, share: 5, gather: (memory, { task }) => memory.brief(task) },
  serving: {
    defaults: ["map", "find", "def", "show", "callers", "impact", "coverage"],
    resources: [{ operation: "map", title: "Map of the codebase" }],
  },
  guidance: async () => (await import("./guidance/guidance.js")).guidance,
  diagnose: async ({ root }) => (await import("./guidance/diagnose.js")).diagnose(root),
};
