import { runGit, runGitForBytes } from "../git/run-git.js";

export const MAX_BYTES = 16_000_000;
const BATCH_BYTES = 64_000_000;

/** The contents of git's objects, by id. One that is too large, or that a partial clone lacks, is left out. */
export async function readBlobs(folder: string, ids: readonly string[]): Promise<Map<string, Buffer>> {
  const blobs = new Map<string, Buffer>();
  for (const batch of await batchesOf(folder, [...new Set(ids)])) {
    const output = await runGitForBytes(folder, ["cat-file", "--batch"], asLines(batch));
    // Each is `id type size`, a line break, its bytes, and another.
    for (let at = 0; output && at < output.length;) {
      const start = output.indexOf("\n", at) + 1;
      const [id = "", , size] = output.toString("latin1", at, start).split(" ");
      if (size === undefined) break;
      blobs.set(id, output.subarray(start, start + Number(size)));
      at = start + Number(size) + 1;
    }
  }
  return blobs;
}

async function batchesOf(folder: string, ids: readonly string[]): Promise<string[][]> {
  if (ids.length === 0) return [];
  const sizes = (await runGit(folder, ["cat-file", "--batch-check"], asLines(ids))) ?? "";
  const batches: string[][] = [];
  let room = 0;
  for (const [, id = "", digits] of sizes.matchAll(/^(\w+) blob (\d+)$/gm)) {
    const size = Number(digits);
    if (size > MAX_BYTES) continue;
    if (size >= room) {
      batches.push([]);
      room = BATCH_BYTES;
    }
    batches.at(-1)?.push(id);
    room -= size;
  }
  return batches;
}

const asLines = (ids: readonly string[]) => `${ids.join("\n")}\n`;
