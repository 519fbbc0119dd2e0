import { isatty } from "node:tty";

const ENDING_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/** Turns a request to end this process into an abort, so that `work` can stop its children and clean up. */
export async function untilInterrupted<Result>(
  work: (signal: AbortSignal) => Promise<Result>,
  { sharesTerminal = false } = {},
): Promise<Result> {
  const controller = new AbortController();
  const onSignal = (signal: NodeJS.Signals) => {
    // The terminal sends Ctrl-C to the child as well, which decides for itself what it means.
    if (!(signal === "SIGINT" && sharesTerminal && isatty(0))) controller.abort();
  };
  for (const signal of ENDING_SIGNALS) process.on(signal, onSignal);
  try {
    return await work(controller.signal);
  } finally {
    for (const signal of ENDING_SIGNALS) process.off(signal, onSignal);
  }
}
