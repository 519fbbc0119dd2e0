import { appendFileSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import type { HookEvent } from "@amk/core";
import { assertNoLinks, ensurePrivateFolder, PRIVATE_FOLDERS } from "@amk/core/project";
import { hash } from "../hash.js";
import { isPayload, listAt, parseObject, type Payload } from "../hosts/payload.js";

const FILE = "journal-v1.jsonl";
const MAX_LENGTH = 64_000;

/** Two copies of one event come together, or one straight after the other. */
const REPEAT_WINDOW_MS = 5_000;

export interface JournalResult {
  /** Another process has this same event. */
  isRepeat: boolean;
  /** At the end of a turn or a command, the files that were edited since the one before. */
  edited: string[];
}

/**
 * Adds the event to a short journal, which holds none of its text, and reads what came before. Appends cannot
 * overtake one another, so two processes agree on which was first without a lock. `id` is the host's, if it gave one.
 */
export function noteEvent(root: string, event: HookEvent, id = ""): JournalResult {
  const file = join(ensurePrivateFolder(root, PRIVATE_FOLDERS.hooks), FILE);
  assertNoLinks(root, `${PRIVATE_FOLDERS.hooks}/${FILE}`);

  const { host: _host, ...moment } = event;
  const own = {
    conversation: hash(event.session),
    type: event.type,
    key: hash(id + JSON.stringify(moment)),
    at: Date.now(),
    pid: process.pid,
    edited: event.type === "touch" && event.action === "edit" ? event.files : undefined,
  };
  const line = JSON.stringify(own);
  appendFileSync(file, `\n${line}`, { mode: 0o600 });

  const listsEdits = event.type === "turn-end" || event.type === "after-command";
  const journal = readFileSync(file, "utf8");
  const before = journal.slice(0, journal.lastIndexOf(line));
  // A file that is read again after a compaction needs its notes again, however soon that is.
  const compacted =
    event.type === "touch" ? before.lastIndexOf(`"${own.conversation}","type":"compacted"`) : 0;
  const earlier = before
    .slice(Math.max(0, compacted))
    .split("\n")
    .filter((each) => each.includes(listsEdits ? own.conversation : own.key))
    .map(parseObject)
    .filter(isPayload);
  // Between turns, where there is least to lose.
  const limit = event.type === "turn-end" ? MAX_LENGTH : 4 * MAX_LENGTH;
  if (journal.length > limit) rmSync(file, { force: true });

  return {
    isRepeat: earlier.some(
      ({ key, at }) => key === own.key && Math.abs(own.at - Number(at)) < REPEAT_WINDOW_MS,
    ),
    edited: editedSince(event.type, earlier),
  };
}

function editedSince(last: HookEvent["type"], records: readonly Payload[]): string[] {
  const since = records.slice(records.findLastIndex(({ type }) => type === last) + 1);
  return since.flatMap((record) => listAt(record, "edited")).filter((path) => typeof path === "string");
}
