import { stripVTControlCharacters } from "node:util";
import { AmkError, systemErrorCode } from "@amk/core";
import { redact } from "@amk/core/redact";
import spawn from "cross-spawn";
import { endTree } from "./process-tree.js";
import { runnersStartedBy, scriptsIn } from "./runners/commands.js";
import { withGoVerbose } from "./runners/go.js";
import { reportsNamedBy } from "./runners/junit.js";
import { Tally } from "./runners/tally.js";
import { whyNoTestPassed } from "./runners/verdict.js";

export interface Run {
  /** Why it counts as failed, such as `exited with status 1`. */
  failure?: string;
  /** The end of what it printed, less any secret. */
  output: string;
  /** Why it shows no test to have passed, although it ran a test runner and exited with status 0. */
  untested?: string;
}

const KEPT_CHARACTERS = 200_000;
/** How long a command has to end once it is told to, and its children to let go of its output. */
const GRACE_MS = 2_000;

/** Runs a program with no shell and no input. */
export function runCommand(
  command: readonly string[],
  { root, cwd, timeoutMs }: { root: string; cwd: string; timeoutMs: number },
): Promise<Run> {
  const [program = "", ...args] = command;
  const tally = new Tally(runnersStartedBy(command.join(" "), scriptsIn(cwd)));
  const search = { root, cwd, named: reportsNamedBy(command, cwd), startedAt: Date.now() };
  tally.read(command.join(" "));
  return new Promise((resolve, reject) => {
    const child = spawn(program, args, {
      cwd,
      env: withGoVerbose(process.env),
      stdio: ["ignore", "pipe", "pipe"],
      windowsHide: true,
    });
    let printed = "";
    let stopping: Promise<void> | undefined;
    for (const stream of [child.stdout, child.stderr]) {
      const count = tally.stream();
      stream?.on("end", () => count("\n"));
      stream?.setEncoding("utf8").on("data", (text: string) => {
        count(text);
        printed += text;
        // Cut at a line, so that no half of a secret is left for the redactor to miss.
        if (printed.length > 2 * KEPT_CHARACTERS)
          printed = printed.slice(-KEPT_CHARACTERS).replace(/^.*/, "");
      });
    }

    const deadline = setTimeout(() => {
      if (child.pid !== undefined) stopping = endTree(child.pid, GRACE_MS);
    }, timeoutMs);

    child.on("error", (error) => {
      clearTimeout(deadline);
      reject(notStarted(program, error));
    });
    child.on("exit", () => {
      clearTimeout(deadline);
      // A server that the tests left running would hold the pipes open for ever.
      setTimeout(() => [child.stdout, child.stderr].forEach((stream) => stream?.destroy()), GRACE_MS).unref();
    });
    child.on("close", (status, signal) => {
      const told = {
        output: redact(stripVTControlCharacters(printed)),
        untested: status === 0 ? whyNoTestPassed(tally, search) : undefined,
      };
      const ending = signal ? `was ended by ${signal}` : `exited with status ${status}`;
      const late = { failure: `was stopped after ${timeoutMs / 1_000} s (see --timeout)`, ...told };
      resolve(stopping?.then(() => late) ?? { failure: status === 0 ? undefined : ending, ...told });
    });
  });
}

function notStarted(program: string, error: Error): AmkError {
  const message = `${JSON.stringify(redact(program))} could not be started (${systemErrorCode(error) ?? error.message}).`;
  const hint = /[\s=]/.test(program)
    ? 'Give the program and each argument as words of their own. No shell reads them: for one, use sh -c "…".'
    : "Check that it is installed and on PATH.";
  return new AmkError("command_not_started", message, { hint, cause: error });
}

/** As a POSIX shell would need it, less any secret. */
export function spellCommand(words: readonly string[]): string {
  const spell = (word: string) =>
    /^[\p{L}\p{N}_@%+=:,./-]+$/u.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
  return redact(words.map(spell).join(" "));
}
