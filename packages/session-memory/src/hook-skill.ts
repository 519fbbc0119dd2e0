import { SKILL_API_VERSION, type PostgresStore, type Skill, type SkillContext } from "@amk/core";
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
  open: (context) => open(context),
};

/** A store in PostgreSQL, or a function that gives the one for a project. */
export type StoreSource = PostgresStore | ((root: string) => Promise<PostgresStore>);

export async function storeAt(source: StoreSource, root: string): Promise<PostgresStore> {
  return typeof source === "function" ? source(root) : source;
}

/** The skill, with its memory in PostgreSQL. */
export function skillWith(store: StoreSource): Skill<SessionMemory> {
  return { ...skill, open: async (context) => open(context, await storeAt(store, context.root)) };
}

async function open(context: SkillContext, store?: PostgresStore): Promise<SessionMemory> {
  const { root, services, namespace, anyNamespace, onProgress, onWarning } = context;
  const { openSessionMemory } = await import("./open.js");
  return openSessionMemory({
    root,
    store,
    namespace,
    hideOtherNamespaces: anyNamespace === false,
    onProgress,
    onWarning,
    codeGraph: () => services.codeGraph(),
    embedder: () => services.embedder(),
    pointersInOtherSkills: (words) => services.pointers(words),
    forgetInOtherSkills: (request) => services.forget(request),
  });
}
