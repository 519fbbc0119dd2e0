import { claudeCode } from "./claude-code.js";
import { codex } from "./codex.js";
import { copilot } from "./copilot.js";
import { gemini } from "./gemini.js";
import { opencode } from "./opencode.js";
import type { Host } from "./transcript.js";

/** The hosts whose transcripts amk can import. */
export const HOSTS: readonly Host[] = [claudeCode, codex, copilot, gemini, opencode];
