import { join } from "node:path";
import type { Reader } from "./reader.js";

/** A task that runs tests, and not one that only builds or lints them. */
const TEST_TASK =
  /^> Task (?:\S*:([^\s:]+))?:(test|(?:test|integ|functional|unit|connected|jvm|js|e2e)\w*Test)(?: (NO-SOURCE|SKIPPED|UP-TO-DATE|FROM-CACHE))?$/;

/** Gradle prints no counts. It says only which tasks it ran, and their reports hold the rest. */
export class GradleReader implements Reader {
  readonly runner = "Gradle";
  hasRunTests = false;
  #hasSkippedTask = false;
  readonly #upToDate: { project: string | undefined; task: string }[] = [];

  read(line: string): boolean {
    const [, project, task, outcome] = TEST_TASK.exec(line) ?? [];
    if (task === undefined) return false;
    if (outcome === "NO-SOURCE" || outcome === "SKIPPED") this.#hasSkippedTask = true;
    else this.hasRunTests = true;
    if (outcome === "UP-TO-DATE" || outcome === "FROM-CACHE") this.#upToDate.push({ project, task });
    return true;
  }

  anyPassed(): false | undefined {
    return this.#hasSkippedTask && !this.hasRunTests ? false : undefined;
  }

  /** Whether a report belongs to a task that Gradle did not need to run again. It was started in `cwd`. */
  isUpToDate(report: string, cwd: string): boolean {
    return this.#upToDate.some(({ project, task }) =>
      report.includes(join(project === undefined ? cwd : `/${project}`, "build/test-results", task, "/")),
    );
  }
}
