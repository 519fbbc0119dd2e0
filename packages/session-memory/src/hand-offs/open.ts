import { checkCalls, type Signatures } from "@amk/core";
import type { Context } from "../context.js";
import { Runs } from "./runs.js";
import { Signals } from "./signals.js";

export interface HandOffs {
  signals: Signals;
  runs: Runs;
}

const SIGNALS: Signatures<Signals> = {
  send: ["value", "options"],
  list: ["options"],
  show: ["value", "options"],
  claim: ["options"],
  extend: ["options", "options"],
  ack: ["options", "options"],
  release: ["options", "options"],
  holding: ["value", "options"],
  forget: ["value", "options"],
};

const RUNS: Signatures<Runs> = {
  begin: ["value", "options"],
  event: ["value", "value", "options"],
  show: ["value", "options"],
  list: ["options"],
  complete: ["value", "value", "options"],
  holding: ["value", "options"],
  forget: ["value", "options"],
};

export function openHandOffs(context: Context): HandOffs {
  return { signals: checkCalls(SIGNALS, new Signals(context)), runs: checkCalls(RUNS, new Runs(context)) };
}
