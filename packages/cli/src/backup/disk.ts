import { closeSync, fsyncSync, openSync, rmSync, writeFileSync } from "node:fs";
import { AmkError, messageOf, systemErrorCode } from "@amk/core";
import { digestOf, type Digest } from "./digest.js";

/** Writes a file that only its owner can read, and returns once the disk has it. */
export async function writeNewFile(file: string, content: AsyncIterable<Uint8Array>): Promise<Digest> {
  const descriptor = openSync(file, "wx", 0o600);
  try {
    const digest = await digestOf(content, (chunk) => writeFileSync(descriptor, chunk));
    fsyncSync(descriptor);
    return digest;
  } finally {
    closeSync(descriptor);
  }
}

const STOP_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/**
 * Runs `work`, then removes the paths that it has added to the list, also when the user stops it: they hold private
 * data. A signal is handled only between steps, so it never cuts synchronous work short.
 */
export async function withTemporaries<Result>(work: (paths: string[]) => Promise<Result>): Promise<Result> {
  const paths: string[] = [];
  function cleanUp() {
    for (const signal of STOP_SIGNALS) process.off(signal, stop);
    for (const path of paths) rmSync(path, { recursive: true, force: true });
  }
  function stop(signal: NodeJS.Signals) {
    cleanUp();
    process.kill(process.pid, signal);
  }

  for (const signal of STOP_SIGNALS) process.on(signal, stop);
  try {
    return await work(paths);
  } finally {
    cleanUp();
  }
}

/** A full disk, a quota or a limit on file size as an error that says what to do. Any other is returned as it is. */
export function explainNoRoom(error: unknown, what: string): unknown {
  if (!["ENOSPC", "EDQUOT", "EFBIG"].includes(systemErrorCode(error) ?? "")) return error;
  return noRoom(what, messageOf(error), error);
}

export function noRoom(what: string, why: string, cause?: unknown): AmkError {
  return new AmkError("disk_full", `There is no room for ${what} (${why}).`, {
    hint: "Nothing was changed. Free some space, and try again.",
    cause,
  });
}
