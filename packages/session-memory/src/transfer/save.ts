import { closeSync, fsyncSync, openSync, rmSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { AmkError, isError, messageOf, systemErrorCode } from "@amk/core";
import { syncFolder } from "@amk/core/project";

/** Writes a new file that only its owner can read, and returns the number of lines. Leaves none half written. */
export async function saveLines(file: string, lines: AsyncIterable<string>): Promise<number> {
  const descriptor = create(file);
  let count = 0;
  try {
    for await (const line of lines) {
      writeFileSync(descriptor, `${line}\n`);
      count++;
    }
    fsyncSync(descriptor);
    syncFolder(dirname(file));
  } catch (error) {
    closeSync(descriptor);
    rmSync(file);
    throw isSystemWrite(error) ? unwritable(file, error) : error;
  }
  closeSync(descriptor);
  return count;
}

function create(file: string): number {
  try {
    return openSync(file, "wx", 0o600);
  } catch (error) {
    if (systemErrorCode(error) !== "EEXIST") throw unwritable(file, error);
    throw new AmkError("file_exists", `${file} exists already.`, {
      hint: "Choose another name, or remove it first.",
    });
  }
}

function isSystemWrite(error: unknown): boolean {
  return isError(error) && "syscall" in error && (error.syscall === "write" || error.syscall === "fsync");
}

function unwritable(file: string, error: unknown): AmkError {
  const hasNoFolder = ["ENOENT", "ENOTDIR"].includes(systemErrorCode(error) ?? "");
  const cause = hasNoFolder ? `there is no folder ${dirname(file)}` : messageOf(error);
  return new AmkError("write_failed", `${file} cannot be written: ${cause}.`, {
    hint: hasNoFolder ? "Make the folder, or choose another." : "Choose another place.",
  });
}
