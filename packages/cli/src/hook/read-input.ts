import { parseObject, type Payload } from "../hosts/payload.js";

const WAIT_MS = 3_000;
const MAX_BYTES = 32_000_000;

/** Resolves as soon as a whole JSON object has come, since some hosts leave the pipe open. */
export function readInput(input: NodeJS.ReadableStream): Promise<Payload> {
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    let size = 0;
    // The input is never quoted: it may be a prompt.
    const giveUp = (why: string) => reject(new Error(`The host sent ${size} bytes, ${why}.`));
    setTimeout(giveUp, WAIT_MS, `and no whole event within ${WAIT_MS / 1000} seconds`);

    function tryToParse(): void {
      // PowerShell starts what it pipes with a byte order mark, which `trim` removes.
      const payload = parseObject(Buffer.concat(chunks).toString().trim());
      if (payload) resolve(payload);
    }

    input.on("data", (chunk: Buffer) => {
      chunks.push(chunk);
      size += chunk.length;
      if (size > MAX_BYTES) giveUp("which is too many");
      else if (chunk.subarray(-64).toString().trimEnd().endsWith("}")) tryToParse();
    });
    input.on("end", () => {
      tryToParse();
      giveUp("which are not a JSON object");
    });
    input.on("error", reject);
  });
}
