import { hashOf, parseEntry, readHead, readIfPresent, START, type LedgerEntry, type Link } from "./format.js";

export interface Ledger {
  entries: LedgerEntry[];
  faults: LedgerFault[];
  /** The last entry's number and hash, which vouches for every entry before it. */
  head: { seq: number; hash: string };
}

export interface LedgerFault {
  /** A crash can leave a `torn` line. Nothing but a change from outside gives any other kind. */
  kind: keyof typeof MESSAGES;
  line: number;
  message: string;
}

const MESSAGES = {
  torn: "It is not a whole entry, as after a crash in mid-write.",
  edited: "It was changed after it was written.",
  unchained: "What came before it was removed, moved or rewritten.",
  truncated: "The last entries were removed or rewritten.",
  unanchored: "The record of the last entry is missing, so the end cannot be checked.",
};

/** Every entry that can be read, and every place where the chain does not hold. A missing ledger is empty. */
export function readLedger(file: string): Ledger {
  // The head is read first and written last, so a writer at work never looks like a cut.
  const recorded = readHead(file);
  const lines = readIfPresent(file).trimEnd().split("\n");

  const entries: LedgerEntry[] = [];
  const faults: LedgerFault[] = [];
  const report = (kind: LedgerFault["kind"], line: number) =>
    faults.push({ kind, line, message: MESSAGES[kind] });

  let last: Link = START;
  for (const [index, line] of lines.entries()) {
    if (line.trim() === "") continue;
    const entry = parseEntry(line);
    if (!entry) {
      report("torn", index + 1);
      continue;
    }
    if (hashOf(entry) !== entry.hash) report("edited", index + 1);
    else if (entry.prev !== last.hash) report("unchained", index + 1);
    entries.push(entry);
    last = entry;
  }

  if (recorded) {
    const isReached = recorded.seq === 0 || entries.some(({ hash }) => hash === recorded.hash);
    if (!isReached) report("truncated", lines.length);
  } else if (entries.length > 0 && !readHead(file)) {
    report("unanchored", lines.length);
  }
  return { entries, faults, head: { seq: last.seq, hash: last.hash } };
}
