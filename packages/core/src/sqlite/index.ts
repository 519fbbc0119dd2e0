export { whileBusy } from "./busy.js";
export { Database, openDatabase } from "./database.js";
export type { OpenDatabaseOptions } from "./database.js";
export type { SqlValue } from "./driver.js";
export { sqliteFault } from "./faults.js";
export type { SqliteFault } from "./faults.js";
export { withLock } from "./lock.js";
export { databaseStamp, openReadOnly, readUntilCurrent } from "./read-only.js";
export type { ReadOnlyDatabase } from "./read-only.js";
