import type { Context } from "../context.js";
import { Runs } from "./runs.js";
import { Signals } from "./signals.js";

export interface HandOffs {
  signals: Signals;
  runs: Runs;
}

export function openHandOffs(context: Context): HandOffs {
  return { signals: new Signals(context), runs: new Runs(context) };
}
