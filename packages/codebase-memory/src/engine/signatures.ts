// What the engine's functions accept. Anything else is refused.
import { KEYS, type KeysOf, type Signatures } from "@amk/core";
import type { CodebaseMemory, CodebaseMemoryOptions } from "./codebase-memory.js";

export const OPTIONS: KeysOf<CodebaseMemoryOptions> = {
  ...KEYS.reporter,
  root: true,
  embedder: true,
  shared: true,
  memoriesOn: true,
};

export const METHODS: Signatures<CodebaseMemory> = {
  index: [{ full: true, calls: true, dryRun: true }],
  map: [{ budget: true }],
  def: ["value", { ...KEYS.page, cwd: true }],
  show: ["value", { ...KEYS.page, cwd: true, lines: true }],
  uses: ["value", { ...KEYS.page, cwd: true, role: true, text: true }],
  callers: ["value", { ...KEYS.page, cwd: true }],
  callees: ["value", { ...KEYS.page, cwd: true }],
  find: ["value", { ...KEYS.page, kind: true }],
  rank: ["value", KEYS.page],
  file: ["value", { ...KEYS.page, cwd: true }],
  importers: ["value", { ...KEYS.page, cwd: true }],
  routes: ["value", KEYS.page],
  coverage: [{ ...KEYS.page, cwd: true, paths: true }],
  brief: ["value"],
  stats: [],
  graph: [],
  vectors: [],
  impact: ["value", { ...KEYS.page, cwd: true, depth: true }],
  changed: [{ ...KEYS.page, cwd: true, base: true, depth: true, parts: true }],
  companions: [],
  why: ["value", { ...KEYS.page, cwd: true }],
  trace: ["value", "value", { ...KEYS.page, cwd: true }],
  search: ["value", { ...KEYS.page, cwd: true, kind: true, module: true }],
  orphans: [{ ...KEYS.page, cwd: true, kind: true, module: true, exported: true }],
  drift: [{ ...KEYS.page, last: true }],
  cite: [{ ...KEYS.page, cwd: true, text: true, file: true, instructions: true }],
  shard: ["value", { budget: true, cwd: true }],
  writeMap: [{ dryRun: true, share: true }],
  diagram: [{ ...KEYS.page, cwd: true, format: true, module: true }],
  graphSummary: [{ top: true, details: true, first: true }],
};
