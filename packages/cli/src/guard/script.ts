import { forEachChild, parse, type Command, type Redirection, type SyntaxNode } from "unbash";

/** One program that a shell would start, with wrappers such as `sudo` taken off. */
export interface Call {
  /** In lower case, without its folder or `.exe`. */
  program: string;
  /** Without their quotes. */
  args: string[];
  /** The calls whose output reaches its stdin. */
  upstream: Call[];
  /** For each argument, the calls whose output is substituted into it. */
  substituted: Call[][];
  /** The files that its output is redirected to. */
  outputs: string[];
  /** The text of its here-documents and here-strings. */
  input: string;
}

export const SHELLS = new Set(["ash", "bash", "dash", "fish", "ksh", "sh", "zsh", "pwsh", "powershell"]);

/** Programs that run the rest of their arguments, and those of their options that take a value. */
const WRAPPERS = new Map<string, string[]>([
  ["sudo", ["-u", "-g", "-C", "-D", "-h", "-p", "--user", "--group"]],
  ["doas", ["-u"]],
  ["env", ["-u", "-C", "--unset", "--chdir"]],
  ["nice", ["-n"]],
  ["timeout", ["-s", "-k", "--signal", "--kill-after"]],
  ["xargs", ["-I", "-L", "-n", "-P", "-d", "-a"]],
  ...["builtin", "command", "exec", "nohup", "setsid", "stdbuf", "time"].map((name): [string, string[]] => [
    name,
    [],
  ]),
]);

const MAX_DEPTH = 8;

/** Every call in a Bash script, including those in substitutions, `eval` and `sh -c`. Nothing is expanded. */
export function readScript(source: string, depth = 0): Call[] {
  return depth > MAX_DEPTH ? [] : callsIn(parse(source), [], depth);
}

function callsIn(node: SyntaxNode, upstream: Call[], depth: number): Call[] {
  if (node.type === "Command") return callsOf(node, upstream, depth);
  const calls: Call[] = [];
  forEachChild(node, (child) => {
    calls.push(...callsIn(child, node.type === "Pipeline" ? [...upstream, ...calls] : upstream, depth));
  });
  if (node.type === "Redirected")
    for (const call of calls) call.outputs.push(...node.redirects.flatMap(outputOf));
  return calls;
}

function callsOf(command: Command, upstream: Call[], depth: number): Call[] {
  const within = (node: SyntaxNode) => callsIn(node, [], depth);
  const words = [command.name ?? [], command.args].flat().map((word) => ({
    value: word.type === "Word" ? word.value : word.text,
    calls: within(word),
  }));
  const assigned = command.prefix.filter(({ type }) => type === "Assignment").flatMap(within);
  const redirected = command.redirects.flatMap(within);
  const inner = [...assigned, ...words.flatMap(({ calls }) => calls), ...redirected];

  const [name, ...args] = words.slice(wrapperLength(words.map(({ value }) => value)));
  const call: Call = {
    // `sudo -s` and `sudo -i` start a shell.
    program: name ? programOf(name.value) : words[0]?.value === "sudo" ? "sh" : "",
    args: args.map(({ value }) => value),
    upstream: [...upstream, ...redirected],
    substituted: args.map(({ calls }) => calls),
    outputs: command.redirects.flatMap(outputOf),
    input: command.redirects.map(inputOf).join(""),
  };
  return [...inner, call, ...readScript(scriptGivenTo(call), depth + 1)];
}

export function programOf(word: string): string {
  return word
    .replace(/^.*[\\/]/, "")
    .toLowerCase()
    .replace(/\.(exe|cmd)$/, "");
}

/** How many of `words` come before the program that is really run. */
function wrapperLength(words: readonly string[]): number {
  const wrapper = programOf(words[0] ?? "");
  const valued = WRAPPERS.get(wrapper);
  // `command -v` only looks a program up.
  if (!valued || (wrapper === "command" && /^-v$/i.test(words[1] ?? ""))) return 0;

  let length = 1;
  // Options, variables and durations.
  while (/^(-|\w+=|[\d.]+[smhd]?$)/.test(words[length] ?? ""))
    length += valued.includes(words[length] ?? "") ? 2 : 1;
  return length + wrapperLength(words.slice(length));
}

/** Where a shell's arguments hold its script, as after `-c` or `-lc`; -1 if they do not. */
export function scriptIndex({ args }: Call): number {
  const flag = args.findIndex((argument) => /^(-[a-z]*c[a-z]*|-[Cc]ommand)$/.test(argument));
  return flag < 0 ? -1 : args.findIndex((argument, index) => index > flag && !argument.startsWith("-"));
}

function scriptGivenTo(call: Call): string {
  if (call.program === "eval") return call.args.join(" ");
  if (call.program === "cmd") return call.args.filter((argument) => !/^\/\w$/.test(argument)).join(" ");
  return SHELLS.has(call.program) ? (call.args[scriptIndex(call)] ?? call.input) : "";
}

function outputOf(redirect: Redirection): string[] {
  return redirect.type === "Redirect" && redirect.operator.includes(">") && redirect.target
    ? [redirect.target.value]
    : [];
}

function inputOf(redirect: Redirection): string {
  if (redirect.type === "HereDoc") return redirect.body.text;
  return redirect.type === "HereString" ? `${redirect.target?.value ?? ""}\n` : "";
}
