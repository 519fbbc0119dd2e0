import { startGit, type RunningGit } from "@amk/core/git";

const MAX_BYTES = 16_000_000;

/** Reads files' past contents one after another, through one run of git. */
export class BlobReader {
  #running: { git: RunningGit; chunks: AsyncIterator<Buffer> } | undefined;

  constructor(private readonly folder: string) {}

  /** `undefined` if it is too large, or a partial clone lacks it. Wait for one answer before the next call. */
  async read(id: string): Promise<Buffer | undefined> {
    if (!this.#running) {
      const git = startGit(this.folder, ["cat-file", "--batch"]);
      this.#running = { git, chunks: git.output[Symbol.asyncIterator]() };
    }
    const { git, chunks } = this.#running;
    git.write(`${id}\n`);

    // The answer is `id type size`, a line break, the bytes, and another.
    const parts: Buffer[] = [];
    let [received, start, size] = [0, 0, 0];
    while (start === 0 || received <= start + size) {
      const chunk = await chunks.next();
      if (chunk.done) return this.close();
      parts.push(chunk.value);
      received += chunk.value.length;
      if (start > 0) continue;
      const opening = Buffer.concat(parts).toString("latin1", 0, 200);
      start = opening.indexOf("\n") + 1;
      size = Number(/^\w+ blob (\d+)\n/.exec(opening)?.[1] ?? Infinity);
      if (start > 0 && size > MAX_BYTES) return this.close();
    }
    return Buffer.concat(parts).subarray(start, start + size);
  }

  close(): undefined {
    this.#running?.git.stop();
    this.#running = undefined;
  }
}
