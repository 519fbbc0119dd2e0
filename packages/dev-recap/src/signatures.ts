// What the engine's functions accept. Anything else is refused.
import { KEYS, type KeysOf, type Signatures } from "@amk/core";
import type { DevRecap, DevRecapOptions } from "./engine.js";

export const OPTIONS: KeysOf<DevRecapOptions> = {
  ...KEYS.reporter,
  root: true,
  codeGraph: true,
  findingsSources: true,
  shared: true,
  now: true,
};

export const METHODS: Signatures<DevRecap> = {
  facts: [{ ...KEYS.page, base: true, path: true }],
  gaps: [{ ...KEYS.page, base: true, kind: true }],
  record: [{ base: true, summary: true, title: true, assumptions: true, verified: true }],
  list: [KEYS.page],
  show: ["value"],
  remove: ["value"],
  pointers: ["value"],
  quiz: [{ topic: true, result: true, anchors: true, cwd: true }],
  due: [{ ...KEYS.page, all: true }],
  forget: ["value", { dryRun: true }],
  familiarity: [],
  setFamiliarity: ["value"],
  firstRecap: [],
  handle: [KEYS.hookEvent],
};
