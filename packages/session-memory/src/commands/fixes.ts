import type { CommandRecord, Fix } from "../command.js";
import { stepsOf, type Step } from "./script.js";

const MAX_FILES = 20;
const MAX_COMMANDS = 8;

/** The command named a task that does not exist, so the fix is another name. */
const NO_SUCH_TASK =
  /missing script|no rule to make|(?:command|task) \S+ not found|unknown (?:command|task)/i;
/** The command may have been run in the wrong folder. */
const WRONG_PLACE =
  /ENOENT|no such file|not found|could not find|no (?:pom|makefile|targets|go\.mod)|NO_IMPORTER|does not contain/i;

const workOf = ({ command }: CommandRecord) => stepsOf(command).filter(({ role }) => role === "work");

/** Whether `success` did all the work that `failure` could not. Other tests that pass, or fewer, show nothing. */
export function resolves(success: CommandRecord, failure: CommandRecord): boolean {
  const error = failure.error ?? "";
  const isMisnamed = NO_SUCH_TASK.test(error);
  if (success.folder !== failure.folder && !isMisnamed && !WRONG_PLACE.test(error)) return false;
  const [done, wanted] = [workOf(success), workOf(failure)];
  return wanted.length > 0 && wanted.every((step) => done.some((other) => covers(other, step, isMisnamed)));
}

function covers(done: Step, wanted: Step, isMisnamed: boolean): boolean {
  if (done.program !== wanted.program || done.purpose !== wanted.purpose) return false;
  if (done.purpose !== undefined && isMisnamed) return true;
  // The whole suite includes the one test that failed.
  const isBroader = done.purpose === "test" || done.operands.length === wanted.operands.length;
  return isBroader && done.operands.every((operand) => wanted.operands.includes(operand));
}

/** `between` are the commands that came after the failure, and `changed` the files that git saw change. */
export function fixOf(
  failure: CommandRecord,
  between: readonly CommandRecord[],
  success: CommandRecord,
  changed: readonly string[],
): Fix {
  const commands = between
    .filter(({ outcome }) => outcome !== "failed")
    .flatMap((record) => placed(record, changesThings, failure.folder));
  const essence = (record: CommandRecord) =>
    placed(record, ({ role }) => role !== "look", failure.folder).join("");
  return {
    files: [...new Set([...[...between, success].flatMap(({ files }) => files), ...changed])].slice(
      0,
      MAX_FILES,
    ),
    commands: [...new Set(commands)].slice(-MAX_COMMANDS),
    instead: essence(success) === essence(failure) ? null : essence(success),
  };
}

function changesThings({ role, purpose, program, operands }: Step): boolean {
  const onlyRecords = program === "git" && ["add", "commit", "push"].includes(operands[0] ?? "");
  return role !== "look" && purpose !== "test" && purpose !== "check" && !onlyRecords;
}

/** The steps that are `wanted` as one command, which names its folder if that is not `home`. Empty if there are none. */
function placed({ command, folder }: CommandRecord, wanted: (step: Step) => boolean, home: string): string[] {
  const steps = stepsOf(command).filter(wanted);
  if (steps.every(({ program }) => program === "cd")) return [];
  const text = steps.map((step) => step.text).join(" && ");
  return [folder === home ? text : `${text} (in ${folder || "the root"})`];
}

/** A command that passed with nothing changed has nothing to teach. */
export function isUseful({ files, commands, instead }: Fix): boolean {
  return files.length + commands.length > 0 || instead !== null;
}
