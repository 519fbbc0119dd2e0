import { isatty } from "node:tty";
import { systemErrorCode, type Progress } from "@amk/core";
import { printable } from "@amk/core/output";

const REDRAW_INTERVAL_MS = 100;
const BAR_WIDTH = 24;
const CLEAR_LINE = "\r\u001b[K";

/** Results go to stdout; progress and warnings go to stderr, and progress only to a terminal. */
export class Terminal {
  #drawnAt = 0;

  /** Rejects if the text could not be written, as on a full disk. */
  async result(text: string): Promise<void> {
    this.#clearProgress();
    if (text === "") return;
    const error = await write(process.stdout, `${text}\n`);
    // `amk graph | head` closes the pipe early, and that is no fault.
    if (error && systemErrorCode(error) !== "EPIPE") throw error;
  }

  message(text: string): void {
    this.#clearProgress();
    void write(process.stderr, `${printable(text)}\n`);
  }

  get isInteractive(): boolean {
    // Touching `process.stdin` would open it, and a tool that amk runs may be about to inherit it.
    return isatty(0) && isatty(2);
  }

  /** Shows `preview` and asks whether to go ahead. */
  confirm(preview: string, signal?: AbortSignal): Promise<boolean> {
    this.message(preview);
    return this.ask("Go ahead now?", false, signal);
  }

  /** An empty line gives the `usual` answer. Anything else but a yes, such as Ctrl-D, is a no. */
  async ask(question: string, usual: boolean, signal?: AbortSignal): Promise<boolean> {
    const { createInterface } = await import("node:readline");
    process.stderr.write(`${question} ${usual ? "[Y/n]" : "[y/N]"} `);
    const lines = createInterface({ input: process.stdin, signal });
    try {
      for await (const answer of lines) return answer.trim() === "" ? usual : /^y(es)?$/i.test(answer.trim());
      return false;
    } finally {
      lines.close();
    }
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

/** Resolves to the error, if there is one, which would otherwise end the process with a stack trace. */
function write(stream: NodeJS.WriteStream, text: string): Promise<Error | null | undefined> {
  if (!stream.listeners("error").includes(ignore)) stream.on("error", ignore);
  return new Promise((resolve) => stream.write(text, resolve));
}

function ignore(): void {}
