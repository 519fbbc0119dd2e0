import { spawn } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";

const HEAP_MB = 384;
export const MEMORY_MB = 768;
/** A guard against a hang, not a measure of speed. */
const KILL_AFTER_MS = 150_000;

const memoryCap = fileURLToPath(new URL("memory-cap.cjs", import.meta.url));

/** Runs Node, and kills it if it passes a cap. The processes that it starts have the same cap on memory. */
export async function runCapped(args: string[], { cwd = ".", env = {}, input = "" } = {}) {
  const child = spawn(process.execPath, args, {
    cwd,
    timeout: KILL_AFTER_MS,
    killSignal: "SIGKILL",
    env: {
      ...process.env,
      ...env,
      MEMORY_CAP_MB: String(MEMORY_MB),
      NODE_OPTIONS: `--max-old-space-size=${HEAP_MB} --require ${JSON.stringify(memoryCap)}`,
    },
  });
  // A refusal may come before all of the input has been read.
  child.stdin.on("error", () => {}).end(input);
  const [stdout, stderr, [status, signal]] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    once(child, "close"),
  ]);
  return { status: status ?? signal, output: stdout + stderr };
}
