import { AmkError, isAmkError, messageOf, systemErrorCode } from "@amk/core";
import { sqliteFault, type SqliteFault } from "@amk/core/sqlite";

const SYSTEM_FAULTS: Partial<Record<string, SqliteFault>> = {
  EACCES: "unwritable",
  EPERM: "unwritable",
  EROFS: "unwritable",
  ENOTDIR: "unwritable",
  EEXIST: "unwritable",
  ENOSPC: "full",
};

/** A fault of the database or its disk as an error that says what to do. Any other error is returned as it is. */
export function explainFault(error: unknown, path: string): unknown {
  if (isAmkError(error)) return error;
  const explained = (code: string, what: string, hint: string) =>
    new AmkError(code, `The session store ${path} ${what} (${messageOf(error)}).`, { hint, cause: error });

  switch (sqliteFault(error) ?? SYSTEM_FAULTS[systemErrorCode(error) ?? ""]) {
    case "damaged":
      return damaged(path, messageOf(error));
    case "busy":
      return explained("store_busy", "is locked by another process", "Try again when it has finished.");
    case "unwritable":
      return explained(
        "store_unwritable",
        "cannot be written",
        "Check the permissions of the file and its folder.",
      );
    case "full":
      return explained("disk_full", "has no room", "Free some space. What was stored before is intact.");
    case "io":
      return explained("store_unreadable", "could not be read or written", "Check the disk that holds it.");
    case undefined:
      return error;
  }
}

export function damaged(path: string, why: string): AmkError {
  return new AmkError(
    "store_damaged",
    `The session store ${path} is damaged (${why}). It was left as it is.`,
    {
      hint:
        "Move it aside, with its -wal and -shm files, and amk will start a new one. " +
        'Then "amk session import MOVED_FILE" recovers what can still be read.',
    },
  );
}

/** Whether a file is of no use as a store, however often it is tried. */
export function isUnusable(error: unknown): error is AmkError {
  return isAmkError(error) && ["store_damaged", "not_a_session_store", "newer_format"].includes(error.code);
}
