import type { Hooks, Skill } from "@amk/core";

/** Answers a search for a name in one line. It never opens the engine's own index, which would be updated. */
export const hooks: Hooks<{ readonly root: string }> = {
  events: ["search"],
  async handle({ root }, event) {
    if (event.type !== "search") return [];
    const text = await (await import("./operations/search-hint.js")).searchHint(root, event.name);
    return text === undefined ? [] : [{ text, priority: 0.5 }];
  },
};

/** The part of the skill that a hook uses. */
export const skill: Skill<{ root: string; close(): void }> = {
  apiVersion: 1,
  name: "codebase",
  description: "The code graph",
  operations: [],
  hooks,
  open: async ({ root }) => ({ root, close() {} }),
};
