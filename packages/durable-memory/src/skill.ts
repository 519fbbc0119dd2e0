import { SKILL_API_VERSION, type Skill } from "@amk/core";
import type { DurableMemory } from "./memory.js";
import { check, compile } from "./operations/gate.js";
import { list, notesFor, search, show } from "./operations/read.js";
import { plan, stats } from "./operations/reuse.js";
import { exportNotes, importNotes } from "./operations/transfer.js";
import { add, confirm, promote, remove, retract, supersede } from "./operations/write.js";

export const skill: Skill<DurableMemory> = {
  apiVersion: SKILL_API_VERSION,
  name: "notes",
  description: "Durable memory: what was decided, as notes anchored to code",
  operations: [
    add,
    search,
    notesFor,
    list,
    show,
    confirm,
    supersede,
    retract,
    remove,
    promote,
    check,
    compile,
    stats,
    plan,
    importNotes,
    exportNotes,
  ],
  serving: {
    defaults: ["notes search", "notes add"],
    listed: {
      "notes add": {
        description: "Save a decision or dead end for the team.",
        fields: { kind: "", title: "", body: "Why", anchor: "path#symbol" },
      },
    },
    additive: ["notes add", "notes plan"],
    withheld: ["notes import", "notes export"],
  },
  briefing: {
    title: "Notes",
    order: 20,
    share: 3,
    gather: (memory, request) => memory.brief(request),
    restingOn: (memory, places) => memory.restingOn(places),
  },
  findings: {
    kind: "stale-note",
    title: "Notes gone stale",
    gather: (memory, request) => memory.findings(request),
  },
  pointers: (memory, words) => memory.pointers(words),
  hooks: { events: ["touch", "compacted"], handle: (memory, event) => memory.handle(event) },
  vectors: (memory) => memory.vectors(),
  guidance: async () => (await import("./guidance/guidance.js")).guidance,
  prompts: async () => (await import("./guidance/prompts.js")).prompts,
  importPythonKit: async (request) => (await import("./from-python-kit.js")).importPythonKit(request),
  diagnose: async ({ root }) => (await import("./guidance/diagnose.js")).diagnose(root),
  // The team's notes are in git, and the rest of what it keeps is a cache.
  privateData: async () => [
    { name: "personal-notes", description: "personal notes", scope: "user", folder: "notes", kind: "files" },
  ],
  forget: async (request) => (await import("./reuse/forget.js")).forget(request),
  async open({ root, services, shared, onProgress, onWarning }) {
    const { openDurableMemory } = await import("./memory.js");
    return openDurableMemory({
      root,
      shared,
      onProgress,
      onWarning,
      codeGraph: () => services.codeGraph(),
      conversations: () => services.conversations(),
      embedder: () => services.embedder(),
    });
  },
};

/** The operations whose data another skill reads, so that the compiler can check that skill. */
export type ReadOperation = typeof check | typeof list;
