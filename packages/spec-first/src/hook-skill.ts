import { existsSync } from "node:fs";
import { join } from "node:path";
import { SKILL_API_VERSION, type HookEvent, type Skill } from "@amk/core";
import { dataFolders } from "@amk/core/project";
import type { SpecFirst } from "./engine.js";
import { COPIES, WORK_FOLDER } from "./store/files.js";

export const HOOK_EVENTS = ["start", "compacted", "prompt", "touch", "turn-end"] as const;

/** The part of the skill that a hook uses. Most projects have no spec, and then nothing more is loaded. */
export const skill: Skill<Pick<SpecFirst, "handle" | "close">> = {
  apiVersion: SKILL_API_VERSION,
  name: "spec",
  description: "Spec first: say what will be built, and prove that it was",
  operations: [],
  hooks: { events: HOOK_EVENTS, handle: (specs, event) => specs.handle(event) },
  privateData: async ({ root }) => (await import("./keep/private-data.js")).privateData(root),
  open: async ({ root, shared, onWarning }) => ({
    async handle(event) {
      if (!mayHaveWork(root, event)) return [];
      // The frequent events need only the copying.
      if (event.type !== "start" && event.type !== "compacted") {
        const { keepDuringHook } = await import("./keep/keep.js");
        keepDuringHook({ root, shared: shared ?? false, now: Date.now, warn: (text) => onWarning?.(text) });
        return [];
      }
      const { openSpecFirst } = await import("./engine.js");
      return (await openSpecFirst({ root, shared, onWarning })).handle(event);
    },
    async close() {},
  }),
};

function mayHaveWork(root: string, event: HookEvent): boolean {
  if (existsSync(join(root, WORK_FOLDER))) return true;
  if (event.type !== "start") return false;
  const copies = dataFolders(root, COPIES);
  return copies.main.exists || copies.waiting().length > 0;
}
