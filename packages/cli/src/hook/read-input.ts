import { parseObject, type Payload } from "../hosts/payload.js";
import { waitingInput } from "./waiting-input.js";

const WAIT_MS = 3_000;
const MAX_BYTES = 32_000_000;

/** Resolves as soon as a whole JSON object has come on stdin, since some hosts leave the pipe open. */
export function readInput(): Promise<Payload> {
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    let size = 0;
    let isSettled = false;

    function giveUp(why: string): void {
      isSettled = true;
      // The input is never quoted: it may be a prompt.
      reject(new Error(`The host sent ${size} bytes, ${why}.`));
    }

    function tryToParse(): void {
      // PowerShell starts what it pipes with a byte order mark, which `trim` removes.
      const payload = parseObject(Buffer.concat(chunks).toString().trim());
      if (!payload) return;
      isSettled = true;
      resolve(payload);
    }

    function take(chunk: Buffer): void {
      chunks.push(chunk);
      size += chunk.length;
      if (size > MAX_BYTES) giveUp("which is too many");
      else if (chunk.subarray(-64).toString().trimEnd().endsWith("}")) tryToParse();
    }

    for (const chunk of waitingInput(MAX_BYTES)) take(chunk);
    if (isSettled) return;

    setTimeout(giveUp, WAIT_MS, `and no whole event within ${WAIT_MS / 1000} seconds`);
    process.stdin.on("data", take).on("error", reject);
    process.stdin.on("end", () => {
      tryToParse();
      giveUp("which are not a JSON object");
    });
  });
}
