import { claudeCode } from "./claude-code/setup.js";
import { claudeDesktop } from "./claude-desktop/setup.js";
import { codex } from "./codex/setup.js";
import { copilot } from "./copilot/setup.js";
import { cursor } from "./cursor/setup.js";
import { gemini } from "./gemini/setup.js";
import type { Host } from "./host.js";
import type { HostId } from "./ids.js";
import { opencode } from "./opencode/setup.js";

export const HOSTS: readonly Host[] = [claudeCode, claudeDesktop, codex, cursor, copilot, gemini, opencode];

/** The hosts whose files amk writes when the user has chosen `ids`, or no host is known. */
export function servedHosts(ids: readonly HostId[]): Host[] {
  return HOSTS.filter(({ id, isFallback }) => (ids.length === 0 ? isFallback : ids.includes(id)));
}

export function titlesOf(ids: readonly HostId[]): string {
  return HOSTS.filter(({ id }) => ids.includes(id))
    .map(({ title }) => title)
    .join(", ");
}

export function isUserLevel(id: HostId): boolean {
  return HOSTS.some((host) => host.id === id && host.isUserLevel);
}
