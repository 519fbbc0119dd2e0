export { appendToLedger } from "./append.js";
export type { LedgerEntry } from "./format.js";
export { readLedger } from "./read.js";
export type { Ledger, LedgerFault } from "./read.js";
