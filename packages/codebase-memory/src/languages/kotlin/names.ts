import { nameReaders } from "../jvm/names.js";

export const { qualified, readImport } = nameReaders(/^(java|kotlin)\./);
