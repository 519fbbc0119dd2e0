import type { Verdict } from "../../guard/verdict.js";
import { textAt, type Payload } from "../payload.js";
import { toolCallIn, type ToolCall } from "../tool-call.js";

/** What a host reports, in no host's words. */
export type Report =
  | { type: "start" }
  | { type: "compacted" }
  | { type: "prompt"; text: string }
  | { type: "before-tool"; call: ToolCall }
  | { type: "after-tool"; call: ToolCall }
  | { type: "turn-end"; text?: string; transcript?: string };

/** Translates between one host and amk. Which of its events are wired is in `hosts`. */
export interface Adapter {
  /** `undefined` for an event that amk has no use for. */
  read(payload: Payload): Report | undefined;
  /** The reply that puts `context` before the agent. */
  inject(context: string, payload: Payload): object;
  /** `undefined` where the host cannot do as the verdict says. Never `allow`, which would skip the host's own prompt. */
  rule(verdict: Verdict, payload: Payload): object | undefined;
  /** The host takes an empty reply for a fault. */
  needsReply?: boolean;
}

export const eventName = (payload: Payload): string | undefined =>
  textAt(payload, "hook_event_name", "hookEventName");

export function promptReport(payload: Payload): Report | undefined {
  const text = textAt(payload, "prompt");
  return text === undefined ? undefined : { type: "prompt", text };
}

export function toolReport(type: "before-tool" | "after-tool", payload: Payload): Report | undefined {
  const call = toolCallIn(payload);
  return call && { type, call };
}
