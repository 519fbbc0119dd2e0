import { composeSkills, type Kit } from "@amk/core";
import { printable } from "@amk/core/output";
import { resolveRoot } from "@amk/core/project";
import { checkLeadingFlags, readInput, readInvocation, type Invocation } from "./arguments.js";
import { missingPackages, skillSources } from "./catalog.js";
import { isOwnCommand, withOwnCommands } from "./commands/own.js";
import { hasServerRoot } from "./commands/server-root.js";
import { EXIT_STATUS, reportFailure } from "./failure.js";
import { fullHelp, groupHelp, operationHelp, shortHelp } from "./help.js";
import { toJson } from "./json.js";
import { hasDefaultFlags, tuneForLongJob } from "./long-jobs.js";
import { collectPrivateData } from "./private-data.js";
import { Terminal } from "./terminal.js";
import { logged } from "./usage-log.js";

interface Answer {
  output: string;
  ok?: boolean;
  awaitsApproval?: boolean;
  exitStatus?: number;
  /** The command's name, if it is one that an agent repeats and waits for: a skill's, and no preview. */
  routine?: string;
}

/** By then a server has answered the host's opening requests. */
const SERVER_SETTLED_MS = 1_500;

/**
 * Runs one command line and returns its exit status. `keepCode` gets the name of a command whose compiled code is
 * worth keeping, once it has answered.
 */
export async function main(line: string[], keepCode?: (name: string) => void): Promise<number> {
  const mayBePythonKits = line.includes("query") || line.includes("version");
  const { args, isFuzzy = false } = mayBePythonKits
    ? (await import("./query.js")).translate(line)
    : { args: line };
  const terminal = new Terminal();
  const invocation = readInvocation(args);
  try {
    return await run({ ...invocation, isFuzzy }, args, terminal, keepCode);
  } catch (error) {
    return reportFailure(error, invocation.json, terminal);
  }
}

async function run(
  invocation: Invocation & { isFuzzy: boolean },
  args: string[],
  terminal: Terminal,
  keepCode?: (name: string) => void,
): Promise<number> {
  const warn = (warning: string) => terminal.message(`amk: ${warning}`);
  const kit = composeSkills({
    root: () => rootOf(invocation),
    skills: withOwnCommands(await skillSources(invocation.words[0], warn), invocation, terminal),
    onProgress(progress) {
      tuneForLongJob(progress);
      terminal.progress(progress);
    },
    onWarning: warn,
    confirm: terminal.isInteractive && !invocation.json ? terminal.confirm.bind(terminal) : undefined,
  });

  const keep = (name: string) => hasDefaultFlags() && keepCode?.(name);
  // Outside a project, a server writes nothing.
  const isServer = invocation.words[0] === "mcp" && !invocation.help && hasServerRoot(invocation.root);
  // A host may kill its server, which then never gets to the end.
  if (isServer) setTimeout(keep, SERVER_SETTLED_MS, "mcp").unref();

  const answer = await dispatch(kit, invocation, args, terminal).finally(() => kit.close());
  await terminal.result(answer.output);
  if (isServer) keep("mcp");
  else if (answer.routine !== undefined) keep(answer.routine);
  if (answer.awaitsApproval) return EXIT_STATUS.refusal;
  return answer.exitStatus ?? (answer.ok ? 0 : EXIT_STATUS.failure);
}

function rootOf({ root, words }: Invocation): string {
  // The server finds its own, so that it can start outside a project and tell its client so.
  if (words[0] === "mcp") return process.cwd();
  return resolveRoot(root);
}

async function dispatch(
  kit: Kit,
  invocation: Invocation & { isFuzzy: boolean },
  args: string[],
  terminal: Terminal,
): Promise<Answer> {
  const { words, help, json, version } = invocation;
  checkLeadingFlags(args);
  if (words.length === 0) {
    if (version) return versions();
    const overview = args.includes("--all") ? fullHelp : shortHelp;
    return { output: overview(await kit.skills(), await missingPackages()), ok: true };
  }

  const operation = await kit.findCommand(words);
  if (!operation) return { output: await describeGroup(kit, words), ok: true };
  if (help) return { output: operationHelp(operation), ok: true };
  if (version && !("version" in operation.inputSchema.properties)) return versions();

  const given = readInput(operation, args);
  const input = operation.document
    ? await (await import("./document.js")).withDocument(operation, given)
    : given;
  if (!changesNothing(operation.name, input)) await collectPrivateData(() => rootOf(invocation));
  const answer = (): Promise<Answer> =>
    invocation.isFuzzy ? runFuzzy(kit, input, json) : runCommand(kit, operation.name, input, json, terminal);
  if (isOwnCommand(operation.name)) return answer();
  const isRoutine = operation.effect !== "needs-approval" && !changesNothing(operation.name, input);
  return {
    ...(await logged(rootOf(invocation), operation.name, answer)),
    routine: isRoutine ? operation.name : undefined,
  };
}

/** A preview moves no data. The MCP server finds its own root, and moves the data itself. */
function changesNothing(name: string, input: object): boolean {
  return name === "mcp" || ["dryRun", "check"].some((flag) => Reflect.get(input, flag) === true);
}

async function versions(): Promise<Answer> {
  return { output: printable(await (await import("./versions.js")).describeVersions()), ok: true };
}

async function runFuzzy(kit: Kit, input: Record<string, unknown>, json: boolean) {
  const { data, text } = await (await import("./query.js")).fuzzyCallers(kit, input);
  return { output: json ? toJson(data) : printable(text), ok: true };
}

async function runCommand(kit: Kit, name: string, input: object, json: boolean, terminal: Terminal) {
  const place = { cwd: process.cwd() };
  let outcome = await kit.run(name, input, place);
  if (outcome.awaitsApproval && !json && terminal.isInteractive) {
    if (!(await terminal.confirm(outcome.text)))
      return { output: "Nothing was changed.", awaitsApproval: true };
    outcome = await kit.run(name, { ...input, yes: true }, place);
  }
  const { ok, awaitsApproval, exitStatus } = outcome;
  return { output: json ? toJson(outcome.data) : printable(outcome.text), ok, awaitsApproval, exitStatus };
}

/** Help for a word such as `session` that only groups commands. Any other word is an error. */
async function describeGroup(kit: Kit, words: string[]): Promise<string> {
  const skills = await kit.skills();
  const group = words.join(" ");
  const members = skills
    .flatMap((skill) => skill.operations)
    .filter(({ name }) => name.startsWith(`${group} `));
  if (members.length > 0) return groupHelp(group, members);

  const { unknownCommand } = await import("./unknown-command.js");
  throw await unknownCommand(words, skills);
}
