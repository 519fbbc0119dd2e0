import { SKILL_API_VERSION, type Skill } from "@amk/core";
import type { SessionMemory } from "./memory.js";

/** The part of the skill that a hook uses. One runs at every prompt, and should not load commands to do so. */
export const skill: Skill<SessionMemory> = {
  apiVersion: SKILL_API_VERSION,
  name: "session",
  description: "Session memory: what was said and done in earlier conversations",
  operations: [],
  serving: { isPrivate: true, hasNamespaces: true },
  conversations: (memory) => ({ entry: (id) => memory.lend(id) }),
  hooks: {
    events: ["start", "compacted", "prompt", "touch", "before-command", "after-command", "turn-end"],
    handle: (memory, event) => memory.handle(event),
  },
  async open({ root, services, namespace, anyNamespace, onProgress, onWarning }) {
    const { openSessionMemory } = await import("./open.js");
    return openSessionMemory({
      root,
      namespace,
      hideOtherNamespaces: anyNamespace === false,
      onProgress,
      onWarning,
      codeGraph: () => services.codeGraph(),
      embedder: () => services.embedder(),
      pointersInOtherSkills: (words) => services.pointers(words),
      forgetInOtherSkills: (request) => services.forget(request),
    });
  },
};
