import { claudeCode } from "./claude-code.js";
import { codex } from "./codex.js";
import { copilot } from "./copilot.js";
import { gemini } from "./gemini.js";
import { opencode1, opencode2 } from "./opencode.js";

export const DRIVERS = [claudeCode, codex, gemini, copilot, opencode1, opencode2];
