import {
  closeSync,
  constants,
  existsSync,
  fstatSync,
  lstatSync,
  openSync,
  renameSync,
  writeSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { estimateTokens } from "../output/tokens.js";
import { ensurePrivateFolder, PRIVATE_FOLDERS } from "../project/layout.js";
import { privateDataBase } from "../project/private-data.js";
import { isLeftOn } from "../project/switches.js";
import { CURRENT_LOG, MAX_LOG_BYTES, PREVIOUS_LOG, type Channel, type UsageRecord } from "./log.js";

/** One call or hook. */
export interface Use {
  via: Channel;
  /** An operation's name or a hook's event, such as `callers` or `prompt`. Never what a user typed. */
  name: string;
  /** What was returned or injected: empty for a hook that stayed silent. Only its size is kept. */
  text: string;
  ms: number;
  failed?: boolean;
}

/**
 * Adds a line to the project's usage log, unless `AMK_USAGE` turns it off. Never throws or waits, and leaves no trace
 * in a project where amk keeps nothing else.
 */
export function recordUsage(root: string, { via, name, text, ms, failed }: Use): void {
  if (!isLeftOn(process.env.AMK_USAGE)) return;
  try {
    if (!existsSync(join(root, dirname(PRIVATE_FOLDERS.usage))) && !privateDataBase(root).exists) return;
    ensurePrivateFolder(root, PRIVATE_FOLDERS.usage);
    const at = Math.floor(Date.now() / 1000);
    append(root, { at, via, name, tokens: tokensIn(text), ms: Math.round(ms), failed: failed || undefined });
  } catch {
    // A read-only checkout or a full disk: the answer matters, and its record does not.
  }
}

const SAMPLE_LENGTH = 16_000;

/** A whole graph as JSON is judged by its start. */
function tokensIn(text: string): number {
  const scale = Math.max(1, text.length / SAMPLE_LENGTH);
  return Math.round(estimateTokens(text.slice(0, SAMPLE_LENGTH)) * scale);
}

// Without O_NONBLOCK, opening a named pipe waits for a reader. Windows has neither it nor O_NOFOLLOW.
const { O_WRONLY, O_APPEND, O_CREAT, O_NOFOLLOW, O_NONBLOCK } = constants;
const OPEN_FLAGS = O_WRONLY | O_APPEND | O_CREAT | (O_NOFOLLOW ?? 0) | (O_NONBLOCK ?? 0);

/** One short write in append mode, which neighbours cannot tear, so there is no lock to wait for. */
function append(root: string, record: UsageRecord): void {
  const file = join(root, CURRENT_LOG);
  const descriptor = openSync(file, OPEN_FLAGS, 0o600);
  try {
    // The break comes first, so that a line which a crash cut short spoils no other.
    writeSync(descriptor, `\n${JSON.stringify(record)}`);
    const { size, ino } = fstatSync(descriptor);
    // A neighbour may have just set this file aside, and begun the next.
    if (size >= MAX_LOG_BYTES && lstatSync(file).ino === ino) renameSync(file, join(root, PREVIOUS_LOG));
  } finally {
    closeSync(descriptor);
  }
}
