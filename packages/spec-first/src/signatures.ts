// What the engine's functions accept. Anything else is refused.
import { KEYS, type KeysOf, type Signatures } from "@amk/core";
import type { SpecFirst, SpecFirstOptions } from "./engine.js";

export const OPTIONS: KeysOf<SpecFirstOptions> = {
  ...KEYS.reporter,
  root: true,
  codeGraph: true,
  shared: true,
  now: true,
};

export const METHODS: Signatures<SpecFirst> = {
  scaffold: ["value", { title: true, lite: true, research: true, progress: true, share: true }],
  list: [{ ...KEYS.page, all: true }],
  status: ["value"],
  check: ["value", { stage: true }],
  radius: ["value", { dryRun: true }],
  verify: ["value", { criteria: true, command: true, anchors: true, tests: true, cwd: true, timeout: true }],
  archive: ["value", { undo: true }],
  restore: ["value", { id: true, as: true }],
  discard: ["value", { id: true }],
  brief: ["options"],
  findings: ["options"],
  handle: [KEYS.hookEvent],
};
