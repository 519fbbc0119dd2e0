import type { Database } from "@amk/core/sqlite";
import { selectNumbers } from "./rows.js";

export function setExpiry(database: Database, seq: number, expiresAt: string): void {
  database
    .query("INSERT INTO expiries VALUES (?, ?) ON CONFLICT (seq) DO UPDATE SET at = excluded.at")
    .run(seq, Date.parse(expiresAt));
}

/** The facts of every namespace whose time is over. */
export function expiredSeqs(database: Database): number[] {
  return selectNumbers(database, "SELECT seq FROM expiries WHERE at < ?", Date.now());
}
