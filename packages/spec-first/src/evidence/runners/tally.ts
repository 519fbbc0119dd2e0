import { stripVTControlCharacters } from "node:util";
import { runnersEchoedBy } from "./commands.js";
import { goReader, gotestsumReader } from "./go.js";
import { GradleReader } from "./gradle.js";
import { nodeDotReader, nodeReader } from "./node.js";
import { ANY_SUMMARY, summaryReaders } from "./summaries.js";
import { unittestReader } from "./unittest.js";

/** A summary is short, or is JSON that starts with its counts. */
const MAX_LINE_LENGTH = 600;

/** What a wrapper puts before each line: `[INFO] `, `web:test: `, `packages/web test: ` or `tests-1 | `. */
const PREFIX = /^(?:\[[^\]]*\]:?|\S+:|\S+ [\w:-]+:|\S+ +\|)\s+/;
const MAX_PREFIXES = 2;

/** Reads a command's output as it comes, to learn whether its test runners passed any test. */
export class Tally {
  readonly gradle = new GradleReader();
  readonly #stateful = [
    goReader(),
    gotestsumReader(),
    nodeReader(),
    nodeDotReader((runner) => this.#started.has(runner)),
    unittestReader(),
    this.gradle,
  ];
  readonly #readers = [...this.#stateful, ...summaryReaders()];
  readonly #started: Set<string>;

  /** `started` are the runners that the command line shows. */
  constructor(started: readonly string[] = []) {
    this.#started = new Set(started);
  }

  get anyPassed(): boolean {
    return this.#readers.some((reader) => reader.anyPassed());
  }

  /** The runners that were started, and have not said whether a test passed. */
  get silentRunners(): string[] {
    const hasReported = (runner: string) =>
      this.#readers.some((reader) => reader.runner === runner && reader.anyPassed() !== undefined);
    const started = new Set([...this.#started, ...(this.gradle.hasRunTests ? [this.gradle.runner] : [])]);
    return [...started].filter((runner) => !hasReported(runner));
  }

  /** The runners that reported, if none of them passed a test. A command that is no known runner has none. */
  get idleRunners(): string[] {
    const reported = this.#readers.filter((reader) => reader.anyPassed() !== undefined);
    return reported.some((reader) => reader.anyPassed()) ? [] : reported.map(({ runner }) => runner);
  }

  /** Gives a function that takes one stream's text, in pieces that may end anywhere. */
  stream(): (text: string) => void {
    let unfinished = "";
    return (text) => {
      const lines = (unfinished + text).split(/[\r\n]/).map((line) => line.slice(0, MAX_LINE_LENGTH));
      unfinished = lines.pop() ?? "";
      for (const line of lines) this.read(line);
    };
  }

  read(printed: string): void {
    // cargo ends a colour with ESC ( B, which not every version of Node strips.
    let line = stripVTControlCharacters(printed.replaceAll("\x1b(B", "")).trim();
    for (let stripped = 0; line !== "" && !this.#offer(line); stripped++) {
      if (stripped === MAX_PREFIXES || !PREFIX.test(line)) return;
      line = line.replace(PREFIX, "");
    }
  }

  #offer(line: string): boolean {
    for (const runner of runnersEchoedBy(line)) this.#started.add(runner);
    return (ANY_SUMMARY.test(line) ? this.#readers : this.#stateful).some((reader) => reader.read(line));
  }
}
