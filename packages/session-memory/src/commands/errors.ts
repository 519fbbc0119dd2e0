import { clip, oneLine } from "@amk/core/output";
import { cleanText } from "../capture/clean.js";
import { digestOf } from "../store/identity.js";
import type { Outcome } from "../command.js";
import type { Step } from "./script.js";

/** Programs report an error near the start or the end of their output. This much of each is read. */
const READ_LENGTH = 24_000;
const MAX_LINE_LENGTH = 400;
const MAX_ERROR_LENGTH = 200;

/** A line that names a cause. */
const CAUSE = new RegExp(
  [
    String.raw`(?:Error|Exception)(?: \[\w+\])?: \S`,
    String.raw`\b(?:error|ERROR)(?:\[\w+\]| [A-Z]+\d+)?: \S`,
    String.raw`^(?:fatal|FATAL|panic|Caused by|e|E): +\S`,
    String.raw`^(?:npm (?:ERR!|error)|\[ERROR\]|error) +\S`,
    String.raw`^\d+:\d+ +error +\S`,
    String.raw`\.go:\d+:\d+: `,
    String.raw`\bERR_[A-Z_]{4}|\bE(?:ACCES|ADDRINUSE|CONN[A-Z]+|NOENT|NOSPC|NOTFOUND|PERM|TIMEDOUT)\b`,
    String.raw`\((?:[A-Z]\w*::)*\w*Error\)$`,
    String.raw`: (?:command )?not found|No such file or directory|Permission denied|[Cc]onnection refused|No rule to make`,
    String.raw`^(?:Cannot|Could not|Unable to) |No module named|undefined reference to|is not recognized as|panicked at`,
  ].join("|"),
);
/** Lines that mention an error and are not its cause: source code, warnings, passing tests and a launcher's epilogue. */
const BESIDE_THE_POINT =
  /^(?:>? ?\d+ ?[|│]|at |throw |raise |except |✓|✔|√|ok |PASS)|\bwarn(?:ing)?\b|npm (?:ERR!|error) (?:code|errno|syscall|path|workspace|location|command|Lifecycle|A complete log)|ELIFECYCLE|RECURSIVE_RUN|Command failed|COMPILATION ERROR|could not compile|exited \(\d+\)/i;
const FAILED_TEST = /^(?:FAIL(?:ED)?\b|--- FAIL|not ok |[✗✘✖×●] )|\.\.\. FAIL/;
const FAILURE_SUMMARY =
  /\b[1-9]\d* (?:failed|failing|failures?|errors?)\b|^[#ℹ] fail [1-9]|\bBUILD FAIL|\*\*\* |ELIFECYCLE|^npm (?:ERR!|error) |^Traceback |^exit(?: code| status)?[:= ]+[1-9]/i;
const SUCCESS_SUMMARY =
  /\b[1-9]\d* (?:passed|passing)\b|^[#ℹ] fail 0|^(?:ok|OK|PASS)\b|\b0 failures|Failures: 0|BUILD SUCCESS|tests? passed|^Passed!|^exit(?: code| status)?[:= ]+0/i;
const FINISHED =
  /\b(?:built|done|finished|completed?) in \d|\bsuccess(?:ful(?:ly)?)?\b|^Finished |^added \d+ package|^up to date/i;
const STACK_TRACE = /^at \S.*:\d+\)?$|^Node\.js v\d/;
const TAIL_LINES = 10;
/** Many tests fail in these same words, so they identify an error only together with the test's name. */
const ASSERTION = /assert|\bexpect(?:ed)?\b|panicked at|timed out/i;

/** The lines of a command's output that amk reads, with secrets taken out. */
export function linesOf(output: string): string[] {
  const isLong = output.length > 2 * READ_LENGTH;
  // Whole lines, since half a secret no longer looks like one.
  const parts = isLong
    ? [
        output.slice(0, Math.max(0, output.lastIndexOf("\n", READ_LENGTH))),
        output.slice(-READ_LENGTH).replace(/^.*/, ""),
      ]
    : [output];
  return cleanText(parts.join("\n"))
    .split("\n")
    .map((line) => clip(oneLine(line), MAX_LINE_LENGTH))
    .filter(Boolean);
}

/** Whether a script's work was done. Agents often pipe into `tail`, and the exit code is then that of `tail`. */
export function outcomeOf(steps: readonly Step[], status: number, lines: readonly string[]): Outcome {
  const hidden = steps.filter(({ role, isStatusHidden }) => role === "work" && isStatusHidden);
  if (hidden.length === 0) return status === 0 ? "passed" : "failed";

  const says = (pattern: RegExp) => lines.some((line) => pattern.test(line));
  if (says(FAILURE_SUMMARY) || says(FAILED_TEST)) return "failed";
  if (says(SUCCESS_SUMMARY) && status === 0) return "passed";
  if (lines.some(isCause)) return "failed";
  // An error may be just above what `tail` shows. Blank lines count for it, and are not among `lines`.
  const tail = steps.findLast(({ program }) => program === "tail");
  const mayBeCut = tail !== undefined && 2 * lines.length >= Number(/\d+/.exec(tail.text)?.[0] ?? TAIL_LINES);
  if (says(STACK_TRACE) || (mayBeCut && !says(FINISHED))) return "unknown";
  const isQuietSuccess = hidden.every(({ purpose, isOutputHidden }) => purpose !== "test" && !isOutputHidden);
  return status === 0 && isQuietSuccess ? "passed" : "unknown";
}

/** The line that says most about a failure, and a digest that other runs with the same error share. */
export function errorOf(
  steps: readonly Step[],
  lines: readonly string[],
): { error: string; signature: string } | undefined {
  const failedAt = lines.findIndex((line) => FAILED_TEST.test(line));
  const failedTest = lines[failedAt];
  // What tests logged before the first failure is not its cause.
  const cause =
    lines.slice(failedAt + 1).find(isCause) ??
    lines.find((_, index) => lines[index - 1] === "* What went wrong:") ??
    (failedTest === undefined ? lines.find(isCause) : undefined);
  const line =
    cause ?? failedTest ?? lines.findLast((each) => /\p{L}/u.test(each) && !BESIDE_THE_POINT.test(each));
  if (line === undefined) return undefined;

  const work = steps
    .filter(({ role }) => role === "work")
    .map(({ program, operands }) => `${program} ${operands[0] ?? ""}`);
  const isDistinct = cause === undefined ? failedTest !== undefined : !ASSERTION.test(cause);
  const context = isDistinct ? "" : (failedTest ?? work.join(" "));
  return { error: clip(line, MAX_ERROR_LENGTH), signature: digestOf(`${stable(line)} ${stable(context)}`) };
}

function isCause(line: string): boolean {
  return CAUSE.test(line) && !BESIDE_THE_POINT.test(line);
}

/** A line without what differs from one run, file or checkout to the next. */
function stable(line: string): string {
  return line
    .replace(/^(?:E +|\[ERROR\] |\S*sh: (?:(?:line )?\d+: )?)/, "")
    .replace(/^\S+\.\w+(?:\(\d+,\d+\)|:\[\d+,\d+\]|(?::\d+){1,2})(?::| -)? /, "")
    .replace(/ imported from .*/, "")
    .replace(/\d{4}[-/]\d\d[-/]\d\d[T ]?|\d\d[:_]\d\d[:_]\d\d(?:[.,_]\d+)?Z?/g, "")
    .replace(/(?<=^|[\s'"(=])(?:file:\/\/|[A-Za-z]:)?[\\/](?:[^\s'"\\/]+[\\/])+/g, "")
    .replace(/(?<=\.[a-z]{1,4})(?::\d+){1,2}|^\d+:\d+ |\b(?:line|pid|process|not ok) \d+/gi, "")
    .replace(/\(?\b\d[\d.]* ?m?s\b\)?|\b0x[\da-f]+|\b[\da-f]{8}[\da-f-]*\b/gi, "");
}
