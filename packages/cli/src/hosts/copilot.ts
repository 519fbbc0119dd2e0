import { HOOK_TIMEOUT_SECONDS, hookCommand, projectServer, WORKSPACE_SERVER } from "../setup/launcher.js";
import { contractBlock, hookEntries, inHome, markdownFile, serverEntry, withoutPlaceholder } from "./host.js";
import type { EventRow, Host } from "./host.js";

const INSTRUCTIONS_FILE = ".github/copilot-instructions.md";
const HOOKS_FILE = ".github/hooks/amk.json";

// VS Code knows only these spellings, and they make Copilot CLI send the same fields. VS Code ignores matchers.
const EVENTS: EventRow[] = [
  ["SessionStart", ["start"]],
  ["UserPromptSubmit", ["prompt"]],
  ["PreToolUse", ["guard"]],
  ["PostToolUse", ["touch"]],
  ["Stop", ["turn-end"]],
];

const handler = {
  type: "command",
  command: hookCommand("copilot"),
  timeout: HOOK_TIMEOUT_SECONDS,
  timeoutSec: HOOK_TIMEOUT_SECONDS,
};
const server = projectServer("copilot");

export const copilot: Host = {
  id: "copilot",
  title: "Copilot",
  signs: {
    project: [
      INSTRUCTIONS_FILE,
      ".github/instructions",
      ".github/prompts",
      ".github/hooks",
      ".vscode/mcp.json",
    ],
    user: () => inHome(".copilot"),
  },
  instructions: ({ contract, isInAgentsFile, isPrivate }) =>
    isInAgentsFile && !isPrivate
      ? [contractBlock(INSTRUCTIONS_FILE, "Follow [AGENTS.md](../AGENTS.md).", /\]\(\.\.\/AGENTS\.md\)/)]
      : [markdownFile(".github/instructions/amk.instructions.md", { applyTo: "**" }, contract)],
  command: (prompt) =>
    markdownFile(
      `.github/prompts/${prompt.name}.prompt.md`,
      { description: prompt.description, "argument-hint": prompt.argument?.name },
      withoutPlaceholder(prompt),
    ),
  hooks: {
    parts: (moments) => [
      { path: HOOKS_FILE, kind: "default", at: ["version"], value: 1 },
      ...hookEntries(HOOKS_FILE, EVENTS, moments, () => handler),
    ],
    promptEvent: "UserPromptSubmit",
  },
  mcp: {
    parts: () => [
      serverEntry(".vscode/mcp.json", "servers", { type: "stdio", ...WORKSPACE_SERVER }),
      serverEntry(".github/mcp.json", "mcpServers", { type: "stdio", ...server, tools: ["*"] }),
    ],
    server: () => server,
  },
};
