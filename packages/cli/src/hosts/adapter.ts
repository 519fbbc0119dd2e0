import type { OutcomeReader } from "./outcome.js";
import { textAt, type Payload } from "./payload.js";
import { searchIn, toolCallIn, type Search, type ToolCall } from "./tool-call.js";

/** An event that a host reports, in a form that is the same for every host. */
export type Report =
  | { type: "start" }
  | { type: "compacted" }
  /** A start or a compaction at which the host takes no text. It is reported to the skills with a later event. */
  | { type: "starting" }
  | { type: "compacting" }
  | { type: "prompt"; text: string; isDelegated?: boolean }
  | { type: "before-tool"; call: ToolCall }
  | { type: "after-tool"; call: ToolCall }
  | { type: "after-search"; search: Search }
  | { type: "turn-end"; text?: string; readTurn?: () => Promise<Turn> };

/** The agent's last message in a turn, and the files that it edited during the turn. */
export interface Turn {
  text: string;
  files: string[];
}

/** Translates between one host and amk. Each host has this in its `hook.ts`, which every hook loads, so keep it small. */
export interface Adapter {
  /** Adds what the host leaves out of its event, such as `agent_id`, or the `summary_id` of its latest compaction. */
  complete?(payload: Payload): Promise<Payload>;
  /** Returns `undefined` for an event that amk does not use. */
  read(payload: Payload): Report | undefined;
  /** How the shell command of an `after-tool` report ended. */
  outcome: OutcomeReader;
  /** Builds the reply that adds `context` to the agent's input. */
  inject(context: string, payload: Payload): object;
  /** Returns `undefined` if the host cannot enforce the verdict. It never says `allow`, which would skip the host's own prompt. */
  rule(verdict: Verdict, payload: Payload): object | undefined;
  /** Whether `inject` works before a tool runs. Otherwise only the reason for a refusal reaches the agent then. */
  injectsBeforeTool?: boolean;
  /** The moments whose text goes with the first prompt, or with the next event that can carry it. */
  defers?: readonly ("start" | "compacted")[];
  /** At a start or after a compaction, the contract if the host has not loaded it. */
  lostContract?(payload: Payload, root: string): Promise<string | undefined>;
  /** Recognises this host's payload when it arrives through another host's settings. */
  isSender?(payload: Payload): boolean;
  /** The host treats an empty reply as an error. */
  needsReply?: boolean;
}

export const eventName = (payload: Payload): string | undefined =>
  textAt(payload, "hook_event_name", "hookEventName");

export const isFromSubagent = (payload: Payload): boolean => textAt(payload, "agent_id") !== undefined;

export function promptReport(payload: Payload): Report | undefined {
  const text = textAt(payload, "prompt");
  if (text === undefined) return undefined;
  return { type: "prompt", text, ...(isFromSubagent(payload) && { isDelegated: true }) };
}

export function toolReport(type: "before-tool" | "after-tool", payload: Payload): Report | undefined {
  const search = type === "after-tool" && searchIn(payload);
  if (search) return { type: "after-search", search };
  const call = toolCallIn(payload);
  return call && { type, call };
}

/** A read or an edit that failed touched nothing, so only a shell command is reported. */
export function failureReport(payload: Payload): Report | undefined {
  const call = toolCallIn(payload);
  return call?.kind === "shell" ? { type: "after-tool", call } : undefined;
}

/** The guard's objection to a tool call. */
export interface Verdict {
  decision: "deny" | "ask";
  reason: string;
}
