import { systemErrorCode } from "@amk/core";

const POLL_MS = 500;

/** A client that is killed closes our input, unless another of its children holds the pipe open. This sees that. */
export function watchParent(): { gone: Promise<void>; stop(): void } {
  const parent = process.ppid;
  let timer: NodeJS.Timeout | undefined;
  const gone = new Promise<void>((resolve) => {
    timer = setInterval(() => {
      // POSIX gives an orphan a new parent; Windows keeps reporting the old one.
      if (process.ppid !== parent || !isRunning(parent)) resolve();
    }, POLL_MS).unref();
  });
  return { gone, stop: () => clearInterval(timer) };
}

function isRunning(pid: number): boolean {
  try {
    // Signal 0 is never sent: it only asks whether the process exists.
    return process.kill(pid, 0);
  } catch (error) {
    return systemErrorCode(error) !== "ESRCH";
  }
}
