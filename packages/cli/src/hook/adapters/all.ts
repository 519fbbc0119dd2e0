import type { Payload } from "../payload.js";
import { claudeCode } from "./claude-code.js";
import { codex } from "./codex.js";
import { copilot } from "./copilot.js";
import { cursor } from "./cursor.js";
import { gemini } from "./gemini.js";
import { opencode } from "./opencode.js";

export const ADAPTERS = { "claude-code": claudeCode, codex, cursor, copilot, gemini, opencode };

export type HookHost = keyof typeof ADAPTERS;

export function isHookHost(name: string): name is HookHost {
  return Object.hasOwn(ADAPTERS, name);
}

/** Cursor and Copilot also run the hooks in Claude Code's settings, with their own fields. */
export function senderOf(payload: Payload, wiredAs: HookHost): HookHost {
  if (wiredAs !== "claude-code") return wiredAs;
  if ("cursor_version" in payload) return "cursor";
  return "timestamp" in payload ? "copilot" : wiredAs;
}
