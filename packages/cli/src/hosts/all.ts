import type { HostId } from "../setup/choices.js";
import { claudeCode } from "./claude-code.js";
import { claudeDesktop } from "./claude-desktop.js";
import { codex } from "./codex.js";
import { copilot } from "./copilot.js";
import { cursor } from "./cursor.js";
import { gemini } from "./gemini.js";
import type { Host } from "./host.js";
import { opencode } from "./opencode.js";

export const HOSTS: readonly Host[] = [claudeCode, claudeDesktop, codex, cursor, copilot, gemini, opencode];

export function titlesOf(ids: readonly HostId[]): string {
  return HOSTS.filter(({ id }) => ids.includes(id))
    .map(({ title }) => title)
    .join(", ");
}

export function isUserLevel(id: HostId): boolean {
  return HOSTS.some((host) => host.id === id && host.isUserLevel);
}
