import { claudeCode } from "./claude-code/hook.js";
import { codex } from "./codex/hook.js";
import { copilot } from "./copilot/hook.js";
import { cursor } from "./cursor/hook.js";
import { gemini } from "./gemini/hook.js";
import { opencode } from "./opencode/hook.js";
import type { Payload } from "./payload.js";

export const ADAPTERS = { "claude-code": claudeCode, codex, cursor, copilot, gemini, opencode };

export type HookHost = keyof typeof ADAPTERS;

export function isHookHost(name: string): name is HookHost {
  return Object.hasOwn(ADAPTERS, name);
}

/** Cursor and Copilot also run the hooks in Claude Code's settings, with their own fields. */
export function senderOf(payload: Payload, wiredAs: HookHost): HookHost {
  if (wiredAs !== "claude-code") return wiredAs;
  return (["cursor", "copilot"] as const).find((id) => ADAPTERS[id].isSender?.(payload)) ?? wiredAs;
}
