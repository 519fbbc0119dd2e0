import type { Progress, Reporter } from "@amk/core";
import type { ServerContext } from "@modelcontextprotocol/server";

const PROGRESS_INTERVAL_MS = 250;

/**
 * Passes what the engines report on to the requests in flight. Each request hears all of it, since one that waits
 * behind another's index build is held up by that build too.
 */
export class Activity {
  readonly #listeners: Set<Reporter>;

  constructor(always: Reporter) {
    this.#listeners = new Set([always]);
  }

  readonly reporter: Reporter = {
    onProgress: (progress) => this.#listeners.forEach((listener) => listener.onProgress?.(progress)),
    onWarning: (message) => this.#listeners.forEach((listener) => listener.onWarning?.(message)),
  };

  /** Runs the work of one request, and gathers the warnings that were given meanwhile. */
  async during<Result>(context: ServerContext, work: () => Promise<Result>) {
    const warnings = new Set<string>();
    const listener: Reporter = {
      onProgress: progressSender(context),
      onWarning: (text) => warnings.add(text),
    };
    this.#listeners.add(listener);
    try {
      return { result: await work(), warnings: [...warnings] };
    } finally {
      this.#listeners.delete(listener);
    }
  }
}

function progressSender({ mcpReq: request }: ServerContext): Reporter["onProgress"] {
  const progressToken = request._meta?.progressToken;
  if (progressToken === undefined) return undefined;

  let sent = 0;
  let sentAt = -Infinity;
  return ({ step, done, total }: Progress) => {
    if (request.signal.aborted || performance.now() - sentAt < PROGRESS_INTERVAL_MS) return;
    sentAt = performance.now();
    // `progress` must rise, but each step counts from zero and the steps to come are not known.
    const params = { progressToken, progress: ++sent, message: `${step} ${done}/${total}` };
    // It fails only when the client has gone, which the transport notices.
    request.notify({ method: "notifications/progress", params }).catch(() => {});
  };
}
