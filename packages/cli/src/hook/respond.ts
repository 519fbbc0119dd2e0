import { composeSkills, messageOf, type HookEvent, type Offer } from "@amk/core";
import { hookSources } from "../catalog.js";
import type { Report, Verdict } from "../hosts/adapter.js";
import { ADAPTERS, type HookHost } from "../hosts/adapters.js";
import { textAt, type Payload } from "../hosts/payload.js";
import { PLUGIN_VARIABLE } from "../plugins/variable.js";
import { collectPrivateFiles, copyPrivateSpecs } from "../private-data.js";
import { readChoices } from "../setup/chosen.js";
import { Flags } from "./flags.js";
import { noteEvent, type JournalResult } from "./journal.js";
import { DEFAULT_BUDGET, mergeOffers, readBudget } from "./offers.js";
import { overdueReports } from "./overdue.js";
import { listenerOf, toCommandEvent, toEvent, toMentionEvent } from "./to-event.js";

export interface Call {
  host: HookHost;
  payload: Payload;
  root: string;
  /** Where the skills keep what they learn: the root, unless this is a trial. */
  storeRoot: string;
  onFault: (message: string) => void;
  /** Told what kind of thing the host has reported, before any code for it is loaded. */
  onReport?: (kind: string) => void;
}

export interface Response {
  /** For the usage log. */
  name: string;
  /** What the agent will read. */
  text: string;
  reply?: object;
}

/** `undefined` for an event that is of no interest, or that another process is handling. */
export async function respond(call: Call): Promise<Response | undefined> {
  const { host, payload, root, onFault } = call;
  const adapter = ADAPTERS[host];
  const report = adapter.read(payload);
  if (!report) return undefined;
  call.onReport?.("call" in report ? `${report.type}-${report.call.kind}` : report.type);
  let isReceiptSound = true;
  const choices = readChoices(root, (message) => {
    isReceiptSound = false;
    onFault(message);
  });

  // The command that is about to run may be `git clean`, and the one that has just run may have edited a spec.
  if ("call" in report && report.call.kind === "shell") await copyPrivateSpecs(() => call.storeRoot);

  // Never dropped as a repeat: a host might heed only the last answer.
  if (report.type === "before-tool") {
    // A merge conflict in the receipt must not switch the guard off.
    const isGuarded = !isReceiptSound || choices.guard.length > 0;
    const verdict = isGuarded
      ? await (await import("../guard/guard.js")).guard(report.call, root, onFault)
      : undefined;
    const reply = verdict && adapter.rule(verdict, payload);
    const guarded = isGuarded ? { name: "guard", text: reply ? verdict.reason : "", reply } : undefined;
    if (report.call.kind !== "shell") return guarded;
    const guard = { isOn: isGuarded, verdict: reply && verdict };
    return (await beforeCommand(report.call.command, guard, choices.skills, call)) ?? guarded;
  }

  // Each moment has a budget of its own, even if the host takes their text together.
  const responses: Response[] = [];
  for (const each of [...overdue(report, call), report]) {
    const response = await tellSkills(each, choices.skills, call);
    if (response) responses.push(response);
  }
  const hint = await answerSearch(report, choices.skills, call).catch((error) => onFault(messageOf(error)));
  if (hint) responses.push(hint);
  const name = responses.at(-1)?.name;
  if (name === undefined) return undefined;
  const text = responses.flatMap((response) => response.text || []).join("\n\n");
  return { name, text, reply: text === "" ? undefined : adapter.inject(text, payload) };
}

/** One line on a name that the agent has searched for. A conversation gets each name's line once. */
async function answerSearch(report: Report, picked: string[] | undefined, call: Call) {
  const mayBeSearch =
    report.type === "after-tool" && report.call.kind === "shell"
      ? /grep\b|\b(rg|ag|ack)\b/.test(report.call.command)
      : report.type === "after-search";
  if (!mayBeSearch) return undefined;
  const { host, payload, root, storeRoot } = call;
  const session = listenerOf(payload, host);
  const flags = new Flags(storeRoot, session);
  const { namesSought } = await import("./searches.js");
  for (const name of await namesSought(report, textAt(payload, "cwd") ?? root, root)) {
    if (flags.has(`search ${name}`)) continue;
    const text = await gather([{ type: "search", session, host, name }], picked, call);
    if (text !== "") return flags.set(`search ${name}`) ? { name: "search", text } : undefined;
  }
  return undefined;
}

function overdue(report: Report, { host, payload, storeRoot, onFault }: Call): Report[] {
  try {
    return overdueReports(report, ADAPTERS[host], payload, new Flags(storeRoot, listenerOf(payload, host)));
  } catch (error) {
    onFault(messageOf(error));
    return [];
  }
}

async function tellSkills(
  report: Report,
  picked: string[] | undefined,
  call: Call,
): Promise<Response | undefined> {
  const { host, payload, root } = call;
  // A shell command may also have read files, and a prompt may attach some, so one report can be two events.
  const cwd = textAt(payload, "cwd") ?? root;
  const events = [
    await toCommandEvent(report, payload, host, cwd),
    await toEvent(report, payload, host, cwd),
    toMentionEvent(report, payload, host, cwd),
  ].flatMap((event) => (event && recordOnce(event, call)) ?? []);
  const name = events[0]?.type;
  if (!name) return undefined;

  // Between turns, this moves in what a command in the host's sandbox had to leave in the working tree.
  if (name === "start" || name === "turn-end") collectPrivateFiles(() => call.storeRoot);

  const text = await gather(events, picked, call);
  // Anything said now would make the agent carry on.
  if (name === "turn-end") return { name, text: "" };
  const isFresh = name === "start" || name === "compacted";
  const contract = isFresh
    ? await ADAPTERS[host].lostContract?.(payload, root).catch((error) => call.onFault(messageOf(error)))
    : undefined;
  const opening =
    isFresh && (await openingUnderPlugin(call).catch((error) => call.onFault(messageOf(error))));
  return { name, text: [contract, opening, text].filter(Boolean).join("\n\n") };
}

async function openingUnderPlugin({ host, root }: Call): Promise<string | undefined> {
  const script = process.env[PLUGIN_VARIABLE];
  return script === undefined
    ? undefined
    : (await import("../plugins/opening.js")).pluginOpening(host, root, script);
}

/** The event with the edits that led up to it, or `undefined` if another process has it. */
function recordOnce(event: HookEvent, call: Call): HookEvent | undefined {
  const { isRepeat, edited } = recordInJournal(event, call);
  if (isRepeat) return undefined;
  if (event.type !== "turn-end" && event.type !== "after-command") return event;
  return { ...event, files: [...new Set([...(event.files ?? []), ...edited])] };
}

/**
 * Text that is added before a command is read only with the command's result, which is too late for an objection. So
 * where the user has asked for a guard, or nothing else reaches the agent, the command is held back once.
 */
async function beforeCommand(
  command: string,
  guard: { isOn: boolean; verdict: Verdict | undefined },
  picked: string[] | undefined,
  call: Call,
): Promise<Response | undefined> {
  const { host, payload } = call;
  const adapter = ADAPTERS[host];
  const { readScript } = await import("../guard/script.js");
  const calls = readScript(command).flatMap(({ spellings }) => spellings);
  const name = "before-command";
  // Added text would take the place of the guard's verdict. Its question can wait for the second try.
  const objectionsOnly = guard.verdict !== undefined || !adapter.injectsBeforeTool;
  const session = listenerOf(payload, host);
  const offers = await offersFor([{ type: name, session, host, calls, objectionsOnly }], picked, call);
  const text = await withinBudget(offers, call);
  if (text === "") return undefined;

  const holds = offers.some(({ isObjection }) => isObjection) && (guard.isOn || !adapter.injectsBeforeTool);
  if (!holds) return { name, text, reply: adapter.inject(text, payload) };
  const advice =
    guard.verdict?.decision === "deny"
      ? guard.verdict.reason
      : "The command was not run. If the rule does not apply here, run it again.";
  const reason = `${text}\n${advice}`;
  return { name, text: reason, reply: adapter.rule({ decision: "deny", reason }, payload) };
}

function recordInJournal(event: HookEvent, { payload, storeRoot, onFault }: Call): JournalResult {
  try {
    return noteEvent(
      storeRoot,
      event,
      textAt(payload, "tool_use_id", "prompt_id", "turn_id", "generation_id"),
    );
  } catch (error) {
    onFault(messageOf(error));
    return { isRepeat: false, edited: [] };
  }
}

async function gather(events: readonly HookEvent[], picked: string[] | undefined, call: Call) {
  return withinBudget(await offersFor(events, picked, call), call);
}

async function offersFor(
  events: readonly HookEvent[],
  picked: string[] | undefined,
  { storeRoot, onFault }: Call,
) {
  const kit = composeSkills({
    root: storeRoot,
    skills: await hookSources(picked, onFault),
    onWarning: onFault,
  });
  const offers: Offer[] = [];
  try {
    for (const event of events) offers.push(...(await kit.hook(event)));
  } finally {
    await kit.close().catch((error) => onFault(messageOf(error)));
  }
  return offers;
}

async function withinBudget(offers: readonly Offer[], { root, onFault }: Call): Promise<string> {
  if (offers.length === 0) return "";

  const budget = await readBudget(root).catch((error) => {
    onFault(messageOf(error));
    return DEFAULT_BUDGET;
  });
  return mergeOffers(offers, budget);
}
