import { fstatSync, readSync } from "node:fs";

const CHUNK_BYTES = 65_536;

/**
 * The bytes that are waiting on stdin, up to about `maxBytes`. It never waits for more. A host has nearly always written
 * its event by now, and setting `process.stdin` up takes a fifth as long as Node itself.
 */
export function waitingInput(maxBytes: number): Buffer[] {
  const chunks: Buffer[] = [];
  try {
    if (process.platform === "win32") return chunks;
    const stats = fstatSync(0);
    if (stats.isFIFO() || stats.isSocket()) stopBlocking();
    else if (!stats.isFile()) return chunks;
    for (let total = 0; total <= maxBytes;) {
      const chunk = Buffer.allocUnsafe(CHUNK_BYTES);
      const size = readSync(0, chunk);
      if (size === 0) break;
      chunks.push(chunk.subarray(0, size));
      total += size;
      // Asking again would only raise an error.
      if (size < CHUNK_BYTES) break;
    }
  } catch {
    // Nothing more has come yet, or this Node has no such binding. The stream reads the rest.
  }
  return chunks;
}

/** What `process.stdin` does to a pipe. Node has no public way to do that alone. */
function stopBlocking(): void {
  const { Pipe, constants } = Reflect.get(process, "binding")("pipe_wrap");
  const pipe = new Pipe(constants.SOCKET);
  const status = pipe.open(0);
  // That leaves the descriptor open.
  pipe.close();
  if (status !== 0) throw new Error("stdin may still block.");
}
