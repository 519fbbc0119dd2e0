import type { Skill } from "@amk/core";
import { skill as hookSkill, skillWith as hookSkillWith, storeAt, type StoreSource } from "./hook-skill.js";
import type { SessionMemory } from "./memory.js";
import { annotate, feedback, remember, revise } from "./operations/amend.js";
import { list, recall, recent, show, stats } from "./operations/browse.js";
import { forget, prune, reindex } from "./operations/erase.js";
import { runOperations } from "./operations/runs.js";
import { signalOperations } from "./operations/signals.js";
import { exportEntries, importEntries } from "./operations/transfer.js";

export const skill: Skill<SessionMemory> = {
  ...hookSkill,
  operations: [
    recall,
    remember,
    forget,
    recent,
    list,
    show,
    stats,
    revise,
    annotate,
    feedback,
    exportEntries,
    importEntries,
    prune,
    reindex,
    ...signalOperations,
    ...runOperations,
  ],
  serving: {
    defaults: ["recall", "remember"],
    listed: {
      recall: { description: "Search earlier conversations, facts and notes.", fields: { words: "" } },
      remember: {
        description: "Keep a fact for later conversations. Name its files and symbols.",
        fields: { text: "" },
      },
    },
    separateGroups: ["signal", "run"],
    withheld: ["session export", "session import"],
    additive: [
      "remember",
      "session feedback",
      "signal send",
      "signal claim",
      "signal extend",
      "run begin",
      "run event",
    ],
    isPrivate: true,
    hasNamespaces: true,
  },
  briefing: {
    title: "Earlier conversations",
    order: 30,
    share: 2,
    gather: (memory, request) => memory.brief(request),
    restingOn: (memory, places) => memory.restingOn(places),
  },
  vectors: async (memory) => (memory.disabled ? undefined : memory.vectors()),
  guidance: async () => (await import("./guidance/guidance.js")).guidance,
  importPythonKit: async (request) => (await import("./from-python-kit.js")).importPythonKit(request),
  diagnose: async ({ root }) => (await import("./guidance/diagnose.js")).diagnose(root),
  privateData: async ({ root }) => (await import("./store/sqlite/private-data.js")).privateData(root),
};

/** The skill, with its memory in PostgreSQL. */
export function skillWith(store: StoreSource): Skill<SessionMemory> {
  const onServer = hookSkillWith(store);
  return {
    ...skill,
    open: (context) => onServer.open(context),
    diagnose: async ({ root }) =>
      (await import("./guidance/diagnose.js")).diagnose(root, () => storeAt(store, root)),
    importPythonKit: async (request) =>
      (await import("./from-python-kit.js")).importPythonKit(request, await storeAt(store, request.root)),
  };
}

/** The operations whose data another skill reads, so that the compiler can check that skill. */
export type ReadOperation = typeof list | typeof stats;
