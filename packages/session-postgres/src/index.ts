export type { Pool } from "./pool.js";
export { projectAt } from "./project.js";
export { postgresStore } from "./store.js";
export type { PostgresStoreOptions } from "./store.js";
export { isAmkError } from "@amk/core";
export type { AmkError, PostgresStore } from "@amk/core";
