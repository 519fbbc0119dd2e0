// One question's reading of a repository's history, which ends at a deadline.
import type { Reporter } from "@amk/core";
import { runGit } from "@amk/core/git";
import type { Repository } from "../repository.js";
import { LogStream, type LogEntry } from "./log-stream.js";
import { Versions } from "./versions.js";

export const TIME_LIMIT_SECONDS = 20;

/** Most names were removed lately, so the first commits are searched before the rest are listed. */
const FIRST_COMMITS = 2_000;
const MAX_FAILURES = 100;

export class Reading {
  readonly versions: Versions;
  isOutOfTime = false;
  /** Set once git gave up on a log, as it does where a partial clone lacks a tree. */
  hasFailed = false;
  readonly #logs: LogStream[] = [];
  readonly #timer: NodeJS.Timeout;

  constructor(
    root: string,
    readonly repository: Repository,
    { onProgress }: Reporter,
    start: number,
  ) {
    this.versions = new Versions(root, repository);
    // git does not say how many commits it has passed over, so progress is counted towards the deadline.
    const tick = () => {
      const done = Math.min(Math.floor((Date.now() - start) / 1000), TIME_LIMIT_SECONDS);
      onProgress?.({ step: "Seconds spent on history", done, total: TIME_LIMIT_SECONDS });
      this.isOutOfTime = done === TIME_LIMIT_SECONDS;
      if (this.isOutOfTime) for (const log of this.#logs) log.stop();
    };
    tick();
    this.#timer = setInterval(tick, 250);
  }

  log(selection: readonly string[], commits?: readonly string[]): LogStream {
    const log = new LogStream(this.repository.folder, selection, commits);
    this.#logs.push(log);
    return log;
  }

  /** The files that `selection` picks in each commit. A commit whose files a partial clone lacks is passed over. */
  async *search(selection: readonly string[]): AsyncGenerator<LogEntry> {
    const { folder, head } = this.repository;
    let failures = 0;
    for (const range of [`--max-count=${FIRST_COMMITS}`, `--skip=${FIRST_COMMITS}`]) {
      if (this.isOutOfTime) return;
      let ids: string[] =
        (await runGit(folder, ["rev-list", "--no-merges", range, head, "--"]))?.match(/\w+/g) ?? [];
      while (ids.length > 0 && !this.isOutOfTime) {
        const log = this.log(selection, ids);
        yield* log;
        await this.finish(log);
        if (await log.succeeded) break;
        if (++failures === MAX_FAILURES) return;
        ids = ids.slice(log.commitsRead + 1);
      }
    }
  }

  /** Call it when a log has given its last entry. */
  async finish(log: LogStream): Promise<void> {
    this.hasFailed ||= !(await log.succeeded) && !this.isOutOfTime;
  }

  close(): void {
    clearInterval(this.#timer);
    for (const log of this.#logs) log.stop();
    this.versions.close();
  }
}
