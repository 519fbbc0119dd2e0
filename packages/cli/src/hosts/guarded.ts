import { claudeCode } from "./claude-code/guard.js";
import { claudeDesktop } from "./claude-desktop/guard.js";
import { codex } from "./codex/guard.js";
import { copilot } from "./copilot/guard.js";
import { cursor } from "./cursor/guard.js";
import { gemini } from "./gemini/guard.js";
import { opencode } from "./opencode/guard.js";

/** Where a host keeps settings and instructions. Each host has this in its `guard.ts`, which only the guard loads. */
interface Guarded {
  /** Its command, whose `mcp add` writes to its settings. */
  program?: string;
  /** The name of its folder, in a project or in the user's home. */
  folder?: string;
  /** The names of its files outside that folder. */
  files: string[];
}

export const GUARDED: readonly Guarded[] = [
  claudeCode,
  claudeDesktop,
  codex,
  copilot,
  cursor,
  gemini,
  opencode,
];
