import { closeSync, openSync, rmSync, writeFileSync } from "node:fs";
import { AmkError, systemErrorCode } from "@amk/core";

/** Writes a new file that only its owner can read, and returns the number of lines. Leaves none half written. */
export async function saveLines(file: string, lines: AsyncIterable<string>): Promise<number> {
  const descriptor = create(file);
  let count = 0;
  try {
    for await (const line of lines) {
      writeFileSync(descriptor, `${line}\n`);
      count++;
    }
  } catch (error) {
    closeSync(descriptor);
    rmSync(file);
    throw error;
  }
  closeSync(descriptor);
  return count;
}

function create(file: string): number {
  try {
    return openSync(file, "wx", 0o600);
  } catch (error) {
    if (systemErrorCode(error) !== "EEXIST") throw error;
    throw new AmkError("file_exists", `${file} exists already.`, {
      hint: "Choose another name, or remove it first.",
    });
  }
}
