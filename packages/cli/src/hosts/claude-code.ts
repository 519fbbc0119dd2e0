import { HOOK_TIMEOUT_SECONDS, hookCommand, projectServer } from "../setup/launcher.js";
import {
  contractBlock,
  hookEntries,
  IMPORTS_AGENTS_FILE,
  inHome,
  markdownFile,
  serverEntry,
} from "./host.js";
import type { EventRow, Host } from "./host.js";

const EVENTS: EventRow[] = [
  ["SessionStart", ["start", "compacted"]],
  ["UserPromptSubmit", ["prompt"]],
  ["PreToolUse", ["guard"], "Bash|PowerShell|Edit|MultiEdit|Write"],
  ["PostToolUse", ["touch"], "Read|Edit|MultiEdit|NotebookEdit|Write"],
  ["Stop", ["turn-end"]],
];

const handler = { type: "command", command: hookCommand("claude-code"), timeout: HOOK_TIMEOUT_SECONDS };
const server = projectServer("claude-code");

export const claudeCode: Host = {
  id: "claude-code",
  title: "Claude Code",
  signs: {
    project: [".claude", "CLAUDE.md", "CLAUDE.local.md"],
    user: () => inHome(".claude", ".claude.json"),
  },
  instructions({ contract, isInAgentsFile, isPrivate }) {
    const path = isPrivate ? "CLAUDE.local.md" : "CLAUDE.md";
    return [
      isInAgentsFile ? contractBlock(path, "@AGENTS.md", IMPORTS_AGENTS_FILE) : contractBlock(path, contract),
    ];
  },
  command: ({ name, description, argument, body }) =>
    markdownFile(`.claude/commands/${name}.md`, { description, "argument-hint": argument?.name }, body),
  hooks: {
    parts(moments, { isPrivate }) {
      const path = isPrivate ? ".claude/settings.local.json" : ".claude/settings.json";
      return hookEntries(path, EVENTS, moments, (matcher) => ({ ...matcher, hooks: [handler] }));
    },
    promptEvent: "UserPromptSubmit",
  },
  mcp: {
    parts: () => [serverEntry(".mcp.json", "mcpServers", { type: "stdio", ...server })],
    server: () => server,
    afterwards: "Claude Code will ask you to approve the amk server when it next starts.",
  },
};
