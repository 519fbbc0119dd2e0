import { lstatSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { assertNoLinks } from "../paths.js";
import { CHANNELS, CURRENT_LOG, MAX_LOG_BYTES, PREVIOUS_LOG, type UsageRecord } from "./log.js";

export interface UsageLog {
  /** Oldest first. */
  records: UsageRecord[];
  /** Lines that hold no record, such as one that a crash cut short. A file that is no log counts as one. */
  unreadable: number;
}

export function readUsage(root: string): UsageLog {
  const lines = [PREVIOUS_LOG, CURRENT_LOG].flatMap((path) => recordsIn(root, path));
  const records = lines.filter((record) => record !== undefined);
  return { records, unreadable: lines.length - records.length };
}

function recordsIn(root: string, path: string): (UsageRecord | undefined)[] {
  assertNoLinks(root, path);
  const file = join(root, path);
  const stats = lstatSync(file, { throwIfNoEntry: false });
  if (!stats) return [];
  if (!stats.isFile() || stats.size > 2 * MAX_LOG_BYTES) return [undefined];
  return readFileSync(file, "utf8").split(/\r?\n/).filter(Boolean).map(parseRecord);
}

// Checked by hand, since hooks load this subpath and cannot spare the time for a schema library.
function parseRecord(line: string): UsageRecord | undefined {
  try {
    const { at, via, name, tokens, ms, failed }: Record<string, unknown> = JSON.parse(line);
    const channel = CHANNELS.find((each) => each === via);
    if (!channel || typeof name !== "string" || !isCount(at) || !isCount(tokens) || !isCount(ms))
      return undefined;
    return { at, via: channel, name, tokens, ms, failed: failed === true };
  } catch {
    return undefined;
  }
}

function isCount(value: unknown): value is number {
  return typeof value === "number" && Number.isInteger(value) && value >= 0 && value < 1e12;
}
