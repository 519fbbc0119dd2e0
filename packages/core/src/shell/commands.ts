import { forEachChild, parse, type Command, type Redirection, type SyntaxNode } from "unbash";

/** One simple command of a Bash script. Nothing in it is expanded. */
export interface SimpleCommand {
  /** As it was written. */
  text: string;
  /** Without their quotes, and without the assignments before them. */
  words: string[];
  /** For each word, the commands whose output is substituted into it. */
  substituted: SimpleCommand[][];
  /** The commands that come before it in its pipelines. */
  piped: SimpleCommand[];
  /** The commands that are substituted into its redirections. */
  redirected: SimpleCommand[];
  /** The text of its here-documents and here-strings. */
  input: string;
  outputs: Output[];
  /** Those of the groups, loops and conditions around it. */
  groupOutputs: Output[];
  /** Undefined inside a loop, a condition, a function or a substitution, where it may not run. */
  flow: Flow | undefined;
}

export interface Output {
  operator: string;
  target: string;
}

/** What becomes of a command's status and output. */
export interface Flow {
  /** Whether the script's exit code could be 0 although the command failed. */
  isStatusHidden: boolean;
  isInBackground: boolean;
  /** The programs that its output is piped through. A compound command's name is empty. */
  filters: string[];
}

/** Deeper substitutions are not read. They would use up the stack, and take the rest of the script with them. */
const MAX_NESTING = 50;

/** A script's simple commands, each after those that are substituted into it. */
export function parseScript(source: string): { commands: SimpleCommand[]; hasErrors: boolean } {
  let nesting = 0;
  function within(node: SyntaxNode): SimpleCommand[] {
    const commands = nesting++ < MAX_NESTING ? commandsIn(node, []) : [];
    nesting--;
    return commands;
  }

  function commandsIn(node: SyntaxNode, piped: SimpleCommand[], flow?: Flow): SimpleCommand[] {
    if (node.type === "Command") return commandsOf(node, piped, flow);
    const commands: SimpleCommand[] = [];
    let index = node.type === "Pipeline" ? -node.prefixes.length : 0;
    forEachChild(node, (child) => {
      const before = node.type === "Pipeline" ? [...piped, ...commands] : piped;
      commands.push(...commandsIn(child, before, flow && flowOfChild(node, index++, flow)));
    });
    if (node.type === "Redirected")
      for (const command of commands) command.groupOutputs.push(...node.redirects.flatMap(outputOf));
    return commands;
  }

  function commandsOf(node: Command, piped: SimpleCommand[], flow?: Flow): SimpleCommand[] {
    const words = [node.name ?? [], node.args].flat();
    const assigned = node.prefix.filter(({ type }) => type === "Assignment").flatMap(within);
    const command = {
      text: source.slice(node.pos, node.end),
      words: words.map((word) => (word.type === "Word" ? word.value : word.text)),
      substituted: words.map(within),
      piped,
      redirected: node.redirects.flatMap(within),
      input: node.redirects.map(inputOf).join(""),
      outputs: node.redirects.flatMap(outputOf),
      groupOutputs: [],
      flow,
    };
    return [...assigned, ...command.substituted.flat(), ...command.redirected, command];
  }

  const script = parse(source);
  const commands = commandsIn(script, [], { isStatusHidden: false, isInBackground: false, filters: [] });
  return { commands, hasErrors: Boolean(script.errors?.length) };
}

function flowOfChild(node: SyntaxNode, index: number, flow: Flow): Flow | undefined {
  const hiddenIf = (isHidden: boolean) => (isHidden ? { ...flow, isStatusHidden: true } : flow);
  switch (node.type) {
    case "Script":
    case "CompoundList":
      return hiddenIf(index < node.commands.length - 1);
    case "Statement":
      return node.background ? { ...hiddenIf(true), isInBackground: true } : flow;
    case "AndOr":
      return hiddenIf(node.operators.includes("||", index));
    case "Pipeline": {
      const later = node.commands.slice(index + 1);
      const names = later.map((each) => (each.type === "Command" ? (each.name?.value ?? "") : ""));
      return { ...hiddenIf(later.length > 0), filters: [...names, ...flow.filters] };
    }
    case "Subshell":
    case "BraceGroup":
    case "Redirected":
      return index === 0 ? flow : undefined;
    default:
      return undefined;
  }
}

function outputOf(redirect: Redirection): Output[] {
  return redirect.type === "Redirect" && redirect.operator.includes(">") && redirect.target
    ? [{ operator: redirect.operator, target: redirect.target.value }]
    : [];
}

function inputOf(redirect: Redirection): string {
  if (redirect.type === "HereDoc") return redirect.body.text;
  return redirect.type === "HereString" ? `${redirect.target?.value ?? ""}\n` : "";
}
