import { SKILL_API_VERSION, type Skill } from "@amk/core";
import { newContext } from "./context.js";
import { handleHook } from "./deliver/hook.js";
import type { DurableMemory } from "./memory.js";
import { setupFrom } from "./setup.js";

/** The part of the skill that a hook uses. One runs at each file that the agent reads, and should load no commands. */
export const skill: Skill<Pick<DurableMemory, "handle" | "close">> = {
  apiVersion: SKILL_API_VERSION,
  name: "notes",
  description: "Durable memory: what was decided, as notes anchored to code",
  operations: [],
  hooks: { events: ["touch", "compacted"], handle: (memory, event) => memory.handle(event) },
  open: async ({ root, shared, onWarning }) => ({
    async handle(event) {
      return handleHook(await newContext(setupFrom({ root, shared, onWarning })), event);
    },
    async close() {},
  }),
};
