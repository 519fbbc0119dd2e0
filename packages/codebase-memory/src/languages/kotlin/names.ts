import { nameReaders } from "../jvm/names.js";

export const { qualified, readImport, readQuotedClass } = nameReaders(/^(java|kotlin)\./);
