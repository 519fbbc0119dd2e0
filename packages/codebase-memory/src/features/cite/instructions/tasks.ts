// Checks that a command's script, target or file is there.
import { PROGRAMS, INTERPRETER } from "../../../frameworks/toolchains.js";
import { fileNameOf, folderOf, isWithin, joinPath } from "../../../languages/paths.js";
import { closest } from "../../../model/near-matches.js";
import { RIGHT, unchecked, wrong, type Verdict } from "../verdict.js";
import { isLiteral, type Command } from "./commands.js";
import type { Dependencies } from "./dependencies.js";
import { PACKAGE_SCRIPTS, RUNNERS, type Call, type Runner } from "./runners.js";
import type { Workspace } from "./workspace.js";

/** Prose in backticks, such as `make sure` or `pnpm workspace`. */
const NO_TASK =
  /^(sure|it|the|a|an|is|and|or|to|workspaces?|monorepo|lockfile|scripts?|commands?|target|task|v?\d.*)$/;

export function checkTask(
  workspace: Workspace,
  dependencies: Dependencies,
  command: Command,
): Verdict | undefined {
  const runner = RUNNERS.find(({ programs }) => programs.test(command.words[0] ?? ""));
  // Without any such file, the command is for another project, or for a file that a build makes.
  if (!runner || workspace.named(runner.files).length === 0) return undefined;
  const verdicts = runner
    .calls(command.words)
    .filter(({ name }) => isLiteral(name) && !NO_TASK.test(name))
    .flatMap((call) => {
      const verdict = checkCall(workspace, runner, command, call);
      const isProgram = call.mayBeProgram && (PROGRAMS.test(call.name) || dependencies.mayProvide(call.name));
      return verdict?.status !== "right" && isProgram ? [] : (verdict ?? []);
    });
  return verdicts.find(({ status }) => status === "wrong") ?? verdicts[0];
}

function checkCall(workspace: Workspace, runner: Runner, command: Command, call: Call): Verdict | undefined {
  const all = workspace.named(runner.files);
  const folder = joinPath(command.folder, call.folder ?? "");
  const isPlaced = command.isPlaced || call.folder !== undefined;
  if (isPlaced && !workspace.has(folder)) return undefined;
  if (call.member !== undefined && !isLiteral(call.member)) return undefined;

  const meant =
    call.member === undefined
      ? call.isEverywhere
        ? all
        : workspace.nearest(runner.files, folder)
      : all.filter((path) => isMember(workspace, path, call.member ?? ""));
  if (call.member !== undefined && meant.length === 0) {
    const names = all.flatMap((path) => workspace.readJson(path)?.name ?? []);
    return wrong(`no package is called ${call.member}`, closest(call.member, names).slice(0, 3));
  }

  const has = (path: string) => runner.tasks(workspace, path)?.some((task) => fits(task, call.name));
  if (meant.some(has)) return RIGHT;
  // The text around a command often says in which package to run it.
  const elsewhere = all.filter(has);
  const isExact = isPlaced || call.member !== undefined;
  if (elsewhere.length > 0 && !isExact) return RIGHT;
  if ((meant.length > 0 ? meant : all).some((path) => has(path) === undefined))
    return unchecked(`not every ${runner.noun} can be read from the files`);
  // A build, such as CMake's, writes a Makefile into its own folder.
  if (runner !== PACKAGE_SCRIPTS && isExact && !meant.some((path) => folderOf(path) === folder))
    return undefined;

  const known = new Set(meant.flatMap((path) => runner.tasks(workspace, path) ?? []));
  const subject = meant.length === 1 ? meant[0] : "the project";
  const suggestions = [
    ...elsewhere.map((path) => `${call.name} in ${path}`),
    ...closest(call.name, [...known]),
  ];
  return wrong(`${subject} has no ${runner.noun} "${call.name}"`, suggestions.slice(0, 3));
}

function isMember(workspace: Workspace, path: string, member: string): boolean {
  const name = workspace.readJson(path)?.name ?? "";
  const folder = folderOf(path);
  return [name, fileNameOf(name), fileNameOf(folder)].includes(member) || isWithin(folder, joinPath(member));
}

function fits(task: string, name: string): boolean {
  const [start = "", end] = task.split("%");
  return end === undefined ? task === name : name.startsWith(start) && name.endsWith(end);
}

/** The file that a command runs or reads its settings from, or the folder that it enters. */
export function fileOf({ words }: Command): string | undefined {
  const [program = "", ...rest] = words[0] === "npx" ? words.slice(1) : words;
  const operand = rest[rest[0] === "run" ? 1 : 0];
  const after = (option: string) => (rest.includes(option) ? rest[rest.indexOf(option) + 1] : undefined);
  const file =
    program === "cd"
      ? operand && `${operand.replace(/\/$/, "")}/`
      : /^(\.\/|(scripts?|bin|tools)\/)/.test(program)
        ? program
        : INTERPRETER.test(program)
          ? [operand].find((each) => /^\.\/|\.[a-z]{1,4}$/.test(each ?? ""))
          : /^pip3?$/.test(program)
            ? after("-r")
            : /^docker(-compose)?$/.test(program)
              ? [after("-f")].find((each) => /\.ya?ml$|Dockerfile/.test(each ?? ""))
              : undefined;
  return file !== undefined && isLiteral(file) && !file.startsWith("..") ? file : undefined;
}
