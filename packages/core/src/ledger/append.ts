import { appendFileSync, mkdirSync, statSync } from "node:fs";
import { basename, dirname } from "node:path";
import { assertNoLinks } from "../paths.js";
import { withLock } from "../sqlite/lock.js";
import { hashOf, LEDGER_VERSION, readHead, START, writeHead, type LedgerEntry, type Link } from "./format.js";
import { readLedger } from "./read.js";

/** Adds `event`, which must be JSON, to the ledger at `file`. It is on disk once this resolves. */
export async function appendToLedger(file: string, event: Record<string, unknown>): Promise<LedgerEntry> {
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  assertNoLinks(dirname(file), basename(file));

  return withLock(`${file}.lock`, () => {
    const { last, isClean } = findEnd(file);
    const at = new Date().toISOString();
    const fields = { version: LEDGER_VERSION, seq: last.seq + 1, at, event, prev: last.hash };
    const entry = { ...fields, hash: hashOf(fields) };
    // A line that a crash cut short must not swallow this one.
    appendFileSync(file, `${isClean ? "" : "\n"}${JSON.stringify(entry)}\n`, { mode: 0o600, flush: true });
    writeHead(file, { ...entry, bytes: sizeOf(file) });
    return entry;
  });
}

function findEnd(file: string): { last: Link; isClean: boolean } {
  const head = readHead(file);
  const bytes = sizeOf(file);
  if (head?.bytes === bytes) return { last: head, isClean: true };
  if (!head && bytes === 0) {
    writeHead(file, { ...START, bytes });
    return { last: START, isClean: true };
  }

  // After a crash the ledger is ahead of its head. After a cut it is behind, and the gap must stay visible.
  const written = readLedger(file).head;
  return { last: head && head.seq >= written.seq ? head : written, isClean: false };
}

function sizeOf(file: string): number {
  return statSync(file, { throwIfNoEntry: false })?.size ?? 0;
}
