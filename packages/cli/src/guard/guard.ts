import { messageOf } from "@amk/core";
import type { Verdict } from "../hosts/adapter.js";
import type { ToolCall } from "../hosts/tool-call.js";
import { callWritesCredential, editWritesCredential } from "./credentials.js";
import { runsDownload } from "./downloads.js";
import { isForcePush, isHardReset } from "./git.js";
import { isInstall } from "./installs.js";
import { readScript, type Call } from "./script.js";
import { DEFAULT_SETTINGS, readGuardSettings, type GuardSettings } from "./settings.js";
import { needsToolApproval } from "./tools.js";
import { programOf } from "./wrappers.js";

interface Rule {
  name: Exclude<keyof GuardSettings, "allow" | "ask" | "deny">;
  isBrokenBy(call: Call): boolean;
  what: string;
  instead: string;
}

const CREDENTIALS: Rule = {
  name: "credentials",
  isBrokenBy: callWritesCredential,
  what: "This writes a literal credential into agent configuration.",
  instead: "Refer to an environment variable instead.",
};

const LEAVE_IT = "If it is needed, ask the user to run it.";

const RULES: readonly Rule[] = [
  {
    name: "forcePush",
    isBrokenBy: isForcePush,
    what: "A force-push can destroy others' commits.",
    instead: LEAVE_IT,
  },
  {
    name: "hardReset",
    isBrokenBy: isHardReset,
    what: "git reset --hard destroys uncommitted work.",
    instead: "Use git stash, or git reset --keep.",
  },
  {
    name: "pipeToShell",
    isBrokenBy: runsDownload,
    what: "This runs a download that nobody has read.",
    instead: "Save it to a file, and show it to the user.",
  },
  CREDENTIALS,
  {
    name: "installs",
    isBrokenBy: isInstall,
    what: "This installs packages.",
    instead: 'For a tool, use "amk tools search". For a dependency, ask the user to run it.',
  },
  {
    name: "tools",
    isBrokenBy: needsToolApproval,
    what: "This approves a tool's install or a model's download in the user's name, or replaces the policy on tools.",
    instead: LEAVE_IT,
  },
];

/** Settings that cannot be read leave the guard on, with its defaults. */
export async function guard(call: ToolCall, root: string, onFault: (message: string) => void) {
  const settings = await readGuardSettings(root).catch((error) => {
    onFault(messageOf(error));
    return DEFAULT_SETTINGS;
  });
  return judge(call, settings);
}

/** The strictest objection to any part of the call. A reason never quotes the call, which may hold a secret. */
export function judge(call: ToolCall, settings: GuardSettings): Verdict | undefined {
  if (call.kind === "read") return undefined;
  if (call.kind === "edit")
    return call.edits.some(editWritesCredential) ? verdictOf(CREDENTIALS, settings) : undefined;

  const verdicts = readScript(call.command).flatMap((each) => objectionsTo(each, settings));
  return verdicts.find(({ decision }) => decision === "deny") ?? verdicts[0];
}

function objectionsTo(call: Call, settings: GuardSettings): Verdict[] {
  const listed = (decision: Verdict["decision"]) =>
    settings[decision]
      .filter((command) => holdsInOrder(call, command))
      .map((command) => ({
        decision,
        reason: `amk guard: this project lists "${command}" under guard.${decision}.`,
      }));
  if (settings.allow.some((command) => startsWith(call, command))) return listed("deny");

  const broken = RULES.filter((rule) => rule.isBrokenBy(call));
  return [...listed("deny"), ...listed("ask"), ...broken.flatMap((rule) => verdictOf(rule, settings) ?? [])];
}

function verdictOf({ name, what, instead }: Rule, settings: GuardSettings): Verdict | undefined {
  const decision = settings[name];
  if (decision === "off") return undefined;
  return { decision, reason: `amk guard: ${what}${decision === "deny" ? ` ${instead}` : ""}` };
}

function startsWith(call: Call, command: string): boolean {
  const [name = "", ...words] = command.split(/\s+/);
  return argumentsTo(name, call).some((args) => words.every((word, index) => args[index] === word));
}

/** Looser than `startsWith`, so that an option in between does not get a command past its rule. */
function holdsInOrder(call: Call, command: string): boolean {
  const [name = "", ...words] = command.split(/\s+/);
  const matched = (args: string[]) =>
    args.reduce((count, each) => (each === words[count] ? count + 1 : count), 0);
  return argumentsTo(name, call).some((args) => matched(args) === words.length);
}

/** A project's lists may name a wrapper, such as `sudo` or `npx`, as well as what it runs. */
function argumentsTo(name: string, { spellings }: Call): string[][] {
  return spellings
    .filter(([first = ""]) => programOf(first) === programOf(name))
    .map((words) => words.slice(1));
}
