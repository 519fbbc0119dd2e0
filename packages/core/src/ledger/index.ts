export { appendToLedger } from "./append.js";
export { readLedger } from "./read.js";
export type { Ledger } from "./read.js";
