import { isError, systemErrorCode } from "../errors.js";

export type SqliteFault = "busy" | "damaged" | "unwritable" | "io" | "full";

/** By SQLite's primary result codes. */
const FAULTS = new Map<number, SqliteFault>([
  [3, "unwritable"], // PERM
  [5, "busy"], // BUSY
  [6, "busy"], // LOCKED
  [8, "unwritable"], // READONLY
  [10, "io"], // IOERR
  [11, "damaged"], // CORRUPT
  [13, "full"], // FULL
  [14, "unwritable"], // CANTOPEN
  [15, "io"], // PROTOCOL
  [26, "damaged"], // NOTADB
]);

/** By Node's codes, for the file and the folder that are made before SQLite opens them. */
const SYSTEM_FAULTS = new Map<string | undefined, SqliteFault>([
  ["EACCES", "unwritable"],
  ["EPERM", "unwritable"],
  ["EROFS", "unwritable"],
  ["ENOSPC", "full"],
  ["EDQUOT", "full"],
]);

// The drop-in driver leaves the result code off some of its errors, but keeps SQLite's wording.
const WORDINGS: [RegExp, SqliteFault][] = [
  [/database (table )?is locked/, "busy"],
  [
    /disk image is malformed|malformed database schema|file is not a database|unsupported file format/,
    "damaged",
  ],
  [/readonly database|unable to open database/, "unwritable"],
  [/disk I\/O error|locking protocol/, "io"],
  [/disk is full/, "full"],
];

/** What went wrong with the database itself; `undefined` for any other error, such as bad SQL. */
export function sqliteFault(error: unknown): SqliteFault | undefined {
  if (!isError(error)) return undefined;
  const code = "errcode" in error && typeof error.errcode === "number" ? error.errcode & 0xff : 0;
  return (
    FAULTS.get(code) ??
    SYSTEM_FAULTS.get(systemErrorCode(error)) ??
    WORDINGS.find(([wording]) => wording.test(error.message))?.[1]
  );
}
