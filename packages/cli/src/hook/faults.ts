import { appendFileSync, existsSync, mkdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { clip, oneLine } from "@amk/core/output";
import { amkHome } from "@amk/core/project";
import { redact } from "@amk/core/redact";
import * as v from "valibot";
import { parseObject } from "../hosts/payload.js";

const MAX_BYTES = 200_000;

const FaultSchema = v.object({ at: v.string(), root: v.string(), host: v.string(), message: v.string() });
export type Fault = v.InferOutput<typeof FaultSchema>;

/** Outside the project, since one fault is that the project cannot be written. */
export const faultLog = (): string => join(amkHome(), "hook-faults-v1.jsonl");

export function logFaults(root: string, host: string, messages: readonly string[]): void {
  const at = new Date().toISOString();
  const lines = messages.map((message) =>
    JSON.stringify({ at, root, host, message: clip(oneLine(redact(message)), 400) }),
  );
  mkdirSync(amkHome(), { recursive: true });
  appendFileSync(faultLog(), `\n${lines.join("\n")}`, { mode: 0o600 });
  if (statSync(faultLog()).size > MAX_BYTES)
    writeFileSync(faultLog(), readFileSync(faultLog()).subarray(-MAX_BYTES / 2));
}

export function readFaults(root: string): Fault[] {
  const lines = existsSync(faultLog()) ? readFileSync(faultLog(), "utf8").split("\n") : [];
  return lines
    .map(parseObject)
    .flatMap((fault) => (v.is(FaultSchema, fault) && fault.root === root ? fault : []));
}
