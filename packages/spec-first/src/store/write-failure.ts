import { AmkError, isAmkError, systemErrorCode } from "@amk/core";

/** Runs `write`, and turns a failure of the system into an error that names `path`. */
export function explained<Result>(path: string, write: () => Result): Result {
  try {
    return write();
  } catch (error) {
    if (isAmkError(error)) throw error;
    throw new AmkError("write_failed", `${path} cannot be written (${systemErrorCode(error)}).`, {
      hint: "Check its permissions, and the free space on the disk.",
      cause: error,
    });
  }
}
