import { SKILL_API_VERSION, type Skill } from "@amk/core";
import type { DevRecap } from "./engine.js";
import { due, familiarity, forget, quiz } from "./operations/learning.js";
import { list, record, remove, show } from "./operations/records.js";
import { gaps, recap } from "./operations/work.js";

const personal = [record, show, list, remove, quiz, due, forget, familiarity];

export const skill: Skill<DevRecap> = {
  apiVersion: SKILL_API_VERSION,
  name: "recap",
  description: "Dev recap: what changed, what is missing, and what to learn",
  operations: [recap, gaps, ...personal],
  serving: {
    additive: ["recap record", "recap quiz"],
    privateOperations: personal.map(({ name }) => name),
  },
  pointers: (engine, words) => engine.pointers(words),
  guidance: async () => (await import("./guidance/guidance.js")).guidance,
  prompts: async () => (await import("./guidance/prompts.js")).prompts,
  importPythonKit: async (request) => (await import("./store/python-kit.js")).importPythonKit(request),
  diagnose: async ({ root }) => (await import("./guidance/diagnose.js")).diagnose(root),
  privateData: async ({ root }) => (await import("./store/private-data.js")).privateData(root),
  forget: async (request) => (await import("./store/private-data.js")).forget(request),
  async open({ root, services, shared, onProgress, onWarning }) {
    const { openDevRecap } = await import("./engine.js");
    return openDevRecap({
      root,
      shared,
      onProgress,
      onWarning,
      codeGraph: () => services.codeGraph(),
      findingsSources: () => services.findingsSources(),
    });
  },
};

/** The operations whose data another skill reads, so that the compiler can check that skill. */
export type ReadOperation = typeof gaps;
