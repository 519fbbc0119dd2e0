import { parseScript, type SimpleCommand } from "@amk/core/shell";
import { programOf, programStarts } from "./wrappers.js";

/** One program that a shell would start, with wrappers such as `sudo` taken off. */
export interface Call {
  /** In lower case, without its folder or `.exe`. */
  program: string;
  /** Without their quotes. */
  args: string[];
  /** Its words from each wrapper on, and last from the program itself. */
  spellings: string[][];
  /** The calls whose output reaches its stdin. */
  upstream: Call[];
  /** For each argument, the calls whose output is substituted into it. */
  substituted: Call[][];
  /** The files that its output is redirected to. */
  outputs: string[];
  /** The text of its here-documents and here-strings. */
  input: string;
}

const POWERSHELLS = ["pwsh", "powershell"];

export const SHELLS = new Set(["ash", "bash", "dash", "fish", "ksh", "sh", "su", "zsh", ...POWERSHELLS]);

const MAX_DEPTH = 8;

/** PowerShell's `iex (…)`, which Bash would spell with a substitution. */
const POWERSHELL_EVALUATION = /\b(?:iex|invoke-expression) *\(+/gi;

/** Every call in a Bash script, including those in substitutions, `eval` and `sh -c`. Nothing is expanded. */
export function readScript(source: string, depth = 0): Call[] {
  if (depth > MAX_DEPTH) return [];
  const script = parseScript(source);
  const asBash = script.hasErrors ? source.replace(POWERSHELL_EVALUATION, "iex $$(") : source;

  const read = new Map<SimpleCommand, Call[]>();
  const callsOf = (commands: readonly SimpleCommand[]) =>
    commands.flatMap((command) => read.get(command) ?? []);
  for (const command of (asBash === source ? script : parseScript(asBash)).commands) {
    const call = callOf(command, callsOf);
    const calls = [call, ...readScript(scriptGivenTo(call), depth + 1)];
    for (const each of calls) each.outputs.push(...command.groupOutputs.map(({ target }) => target));
    read.set(command, calls);
  }
  return [...read.values()].flat();
}

function callOf(
  { words, substituted, piped, redirected, input, outputs }: SimpleCommand,
  callsOf: (commands: readonly SimpleCommand[]) => Call[],
): Call {
  const starts = programStarts(words);
  const [name, ...args] = words.slice(starts.at(-1));
  return {
    // `sudo -s` and `sudo -i` start a shell.
    program: name !== undefined ? programOf(name) : words[0] === "sudo" ? "sh" : "",
    args,
    spellings: starts.map((start) => words.slice(start)),
    // A here-document takes the pipe's place.
    upstream: callsOf(input === "" ? [...piped, ...redirected] : redirected),
    substituted: substituted.slice(words.length - args.length).map(callsOf),
    outputs: outputs.map(({ target }) => target),
    input,
  };
}

/** Where a shell's arguments hold its script, as after `-c` or `-lc`; -1 if they do not. */
export function scriptIndex({ program, args }: Call): number {
  const pattern = POWERSHELLS.includes(program) ? /^-c(ommand)?$/i : /^-[a-z]*c[a-z]*$/;
  // What follows `--` is for the script, as in `sh -s -- -c stable`.
  const flag = args.findIndex((argument) => argument === "--" || pattern.test(argument));
  if (flag < 0 || args[flag] === "--") return -1;
  return args.findIndex((argument, index) => index > flag && !argument.startsWith("-"));
}

/** Where an interpreter's arguments name its program, as a file, a module or code; -1 if it comes from stdin. */
export function programIndex({ program, args }: Call): number {
  const isStdin = (argument: string) =>
    ["-", "/dev/stdin"].includes(argument) || (SHELLS.has(program) && /^-[a-z]*s/.test(argument));
  const isOption = (argument: string, index: number) =>
    argument.startsWith("-") ||
    /^-[a-z]*o$/.test(args[index - 1] ?? "") ||
    (argument === "run" && ["bun", "deno"].includes(program));
  const at = args.findIndex((argument, index) => isStdin(argument) || !isOption(argument, index));
  return isStdin(args[at] ?? "") ? -1 : at;
}

/** With `-n`, a shell checks its script's syntax and runs nothing. */
export function onlyChecksSyntax({ program, args: [first = ""] }: Call): boolean {
  return SHELLS.has(program) && !POWERSHELLS.includes(program) && /^-[vx]*n[vx]*$/.test(first);
}

function scriptGivenTo(call: Call): string {
  const { program, args } = call;
  if (program === "eval") return args.join(" ");
  if (program === "cmd") return args.filter((argument) => !/^\/\w$/.test(argument)).join(" ");
  if (program === "find") return commandsOfFind(args);
  if (program === "git") return [commandOfForeach(args), ...commandsOfRebase(args)].join("\n").trim();
  if (!SHELLS.has(program) || onlyChecksSyntax(call)) return "";

  const at = scriptIndex(call);
  if (at < 0) return call.input || (programIndex(call) < 0 ? textPrintedBy(call.upstream.at(-1)) : "");
  return args.slice(at, POWERSHELLS.includes(program) ? undefined : at + 1).join(" ");
}

/** What a call prints, where its own words tell. */
function textPrintedBy(call: Call | undefined): string {
  if (call?.program === "cat") return call.input;
  if (call?.program !== "echo" && call?.program !== "printf") return "";
  const words = call.args.join(call.program === "echo" ? " " : "\n");
  return words.replace(/^-[neE]+ /, "").replaceAll("\\n", "\n");
}

function commandsOfRebase(args: readonly string[]): string[] {
  if (!args.includes("rebase")) return [];
  return args.flatMap((argument, index) =>
    /^(-i?x|--exec)$/.test(args[index - 1] ?? "")
      ? argument
      : (/^(?:-x|--exec=)(.+)/s.exec(argument)?.[1] ?? []),
  );
}

function commandsOfFind(args: readonly string[]): string {
  const commands: string[][] = [];
  let open: string[] | undefined;
  for (const argument of args) {
    if (argument === ";" || argument === "+") open = undefined;
    else if (open) open.push(`'${argument.replaceAll("'", String.raw`'\''`)}'`);
    else if (/^-(exec|ok)(dir)?$/.test(argument)) commands.push((open = []));
  }
  return commands.map((words) => words.join(" ")).join("\n");
}

function commandOfForeach(args: readonly string[]): string {
  const [at, submodule] = [args.indexOf("foreach"), args.indexOf("submodule")];
  if (submodule < 0 || at < submodule) return "";
  return args
    .slice(at + 1)
    .join(" ")
    .replace(/^(-\S+ )+/, "");
}
