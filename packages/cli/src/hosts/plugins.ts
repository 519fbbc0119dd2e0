import { claudeCode } from "./claude-code/plugin.js";
import { codex } from "./codex/plugin.js";
import { copilot } from "./copilot/plugin.js";
import { gemini } from "./gemini/plugin.js";

export const PLUGIN_HOSTS = { "claude-code": claudeCode, codex, copilot: copilot(claudeCode), gemini };

export type PluginHostId = keyof typeof PLUGIN_HOSTS;

export const isPluginHost = (name: string): name is PluginHostId => Object.hasOwn(PLUGIN_HOSTS, name);
