// What the engine's functions accept. The schemas in inputs.ts refuse unknown keys in each "options".
import { KEYS, type KeysOf, type Signatures } from "@amk/core";
import type { SessionMemory } from "./memory.js";
import type { SessionMemoryOptions } from "./open.js";

export const OPTIONS: KeysOf<SessionMemoryOptions> = {
  ...KEYS.reporter,
  root: true,
  path: true,
  store: true,
  namespace: true,
  hideOtherNamespaces: true,
  codeGraph: true,
  embedder: true,
  pointersInOtherSkills: true,
  forgetInOtherSkills: true,
  settings: true,
};

export const METHODS: Signatures<SessionMemory> = {
  record: ["options"],
  recordMany: ["value"],
  remember: ["value", "options"],
  recall: ["value", "options"],
  context: ["value", "options"],
  get: ["value", "options"],
  list: ["options"],
  sessions: ["options"],
  shortenSession: ["value", "options"],
  expandSession: ["value", "options"],
  stats: ["options"],
  namespaces: [],
  revise: ["value", "value", "options"],
  annotate: ["value", "options"],
  feedback: ["value", "value", "options"],
  previewForget: ["options", { limit: true }],
  previewCopies: ["options"],
  forget: ["options"],
  eraseNamespace: ["value"],
  prune: ["options"],
  reindex: [],
  vectors: [],
  export: ["options"],
  import: ["options"],
  handOffs: [],
  handle: [KEYS.hookEvent, "options"],
  brief: ["options"],
  elsewhere: ["value"],
  restingOn: ["value"],
  lend: ["value"],
};
