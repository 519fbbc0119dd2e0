import { systemErrorCode, type Progress } from "@amk/core";
import { printable } from "@amk/core/output";

const REDRAW_INTERVAL_MS = 100;
const BAR_WIDTH = 24;
const CLEAR_LINE = "\r\u001b[K";

/** Results go to stdout; progress and warnings go to stderr, and progress only to a terminal. */
export class Terminal {
  #drawnAt = 0;

  result(text: string): void {
    this.#clearProgress();
    process.stdout.on("error", (error) => {
      // `amk graph | head` closes the pipe early, and that is no fault.
      if (systemErrorCode(error) !== "EPIPE") throw error;
    });
    process.stdout.write(`${text}\n`);
  }

  message(text: string): void {
    this.#clearProgress();
    process.stderr.write(`${printable(text)}\n`);
  }

  progress({ step, done, total }: Progress): void {
    if (!process.stderr.isTTY || process.env.TERM === "dumb") return;
    if (Date.now() - this.#drawnAt < REDRAW_INTERVAL_MS) return;
    this.#drawnAt = Date.now();
    const filled = Math.round((BAR_WIDTH * Math.min(done, total)) / Math.max(total, 1));
    const bar = "█".repeat(filled).padEnd(BAR_WIDTH, "░");
    process.stderr.write(`${CLEAR_LINE}${step} ${bar} ${done}/${total}`);
  }

  #clearProgress(): void {
    if (this.#drawnAt > 0) process.stderr.write(CLEAR_LINE);
    this.#drawnAt = 0;
  }
}
