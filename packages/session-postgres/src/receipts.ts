// A connection may drop between a COMMIT and its answer. Each write therefore stores a receipt, from which its next
// attempt learns whether the first was committed. A transaction's id would not do: after a crash it may be given again.
import { randomBytes } from "node:crypto";

const KEPT_MS = 3_600_000;
/** One write in this many deletes the receipts that nobody will ask about. */
const WRITES_PER_CLEANING = 256;

const prefixAt = (time: number) => String(time).padStart(15, "0");

/** Receipts sort by time. */
export function newReceipt(): string {
  return prefixAt(Date.now()) + randomBytes(9).toString("hex");
}

/** A statement that gives a row unless `receipt` has been committed. */
export function filing(receipt: string): string {
  return `INSERT INTO amk_receipts VALUES ('${receipt}') ON CONFLICT DO NOTHING RETURNING 1`;
}

export function cleaning(): string[] {
  if (Math.random() * WRITES_PER_CLEANING >= 1) return [];
  const old = `SELECT receipt FROM amk_receipts WHERE receipt < '${prefixAt(Date.now() - KEPT_MS)}'`;
  const batch = `${old} LIMIT ${4 * WRITES_PER_CLEANING} FOR UPDATE SKIP LOCKED`;
  return [`DELETE FROM amk_receipts WHERE receipt = ANY (ARRAY(${batch}))`];
}
