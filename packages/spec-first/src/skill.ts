import { SKILL_API_VERSION, type Skill } from "@amk/core";
import type { SpecFirst } from "./engine.js";
import { HOOK_EVENTS } from "./hook-skill.js";
import { discard, restore } from "./operations/lost.js";
import { check, list, status } from "./operations/read.js";
import { archive, radius, scaffold, verify } from "./operations/write.js";

export const skill: Skill<SpecFirst> = {
  apiVersion: SKILL_API_VERSION,
  name: "spec",
  description: "Spec first: say what will be built, and prove that it was",
  operations: [scaffold, check, radius, verify, list, status, archive, restore, discard],
  // A served `verify` would run any command for whoever can reach the server, past the host's own approval.
  serving: { additive: ["spec scaffold"], withheld: ["spec verify"] },
  briefing: {
    title: "Specs in flight",
    order: 40,
    share: 2,
    gather: (specs, request) => specs.brief(request),
  },
  findings: {
    kind: "open-criterion",
    title: "Criteria still open",
    gather: (specs, request) => specs.findings(request),
  },
  hooks: { events: HOOK_EVENTS, handle: (specs, event) => specs.handle(event) },
  privateData: async ({ root }) => (await import("./keep/private-data.js")).privateData(root),
  forget: async (request) => (await import("./keep/private-data.js")).forget(request),
  guidance: async () => (await import("./guidance/guidance.js")).guidance,
  diagnose: async ({ root }) => (await import("./guidance/diagnose.js")).diagnose(root),
  async open({ root, services, shared, onProgress, onWarning }) {
    const { openSpecFirst } = await import("./engine.js");
    return openSpecFirst({ root, shared, onProgress, onWarning, codeGraph: () => services.codeGraph() });
  },
};

/** The operations whose data another skill reads, so that the compiler can check that skill. */
export type ReadOperation = typeof list;
