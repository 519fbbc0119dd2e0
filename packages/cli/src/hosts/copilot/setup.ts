import {
  contractBlock,
  hookEntries,
  inHome,
  markdownFile,
  serverEntry,
  withoutPlaceholder,
  type EventRow,
  type Host,
} from "../host.js";
import { HOOK_TIMEOUT_SECONDS, hookCommand, projectServer, WORKSPACE_SERVER } from "../launcher.js";
import { toolNames } from "../subagent.js";

const INSTRUCTIONS_FILE = ".github/copilot-instructions.md";
const HOOKS_FILE = ".github/hooks/amk.json";

// VS Code knows only these spellings, and they make Copilot CLI send the same fields. VS Code ignores matchers.
const EVENTS: EventRow[] = [
  ["SessionStart", ["start"]],
  ["UserPromptSubmit", ["start", "prompt", "touch"]],
  ["PreCompact", ["compacted"]],
  ["PreToolUse", ["guard"]],
  ["PostToolUse", ["touch", "after-command", "search"]],
  ["Stop", ["turn-end"]],
];

const TOOLS = { read: ["read"], search: ["search"], edit: ["edit"], shell: ["execute"], web: ["web"] };

const handler = {
  type: "command",
  command: hookCommand("copilot", "current-folder"),
  timeout: HOOK_TIMEOUT_SECONDS,
  timeoutSec: HOOK_TIMEOUT_SECONDS,
};
const server = projectServer("current-folder");

export const copilot: Host = {
  id: "copilot",
  title: "Copilot",
  signs: {
    project: [
      INSTRUCTIONS_FILE,
      ".github/instructions",
      ".github/prompts",
      ".github/skills",
      ".github/hooks",
      ".vscode/mcp.json",
    ],
    user: () => inHome(".copilot"),
  },
  instructions: ({ contract, isInAgentsFile, isPrivate }) =>
    isInAgentsFile && !isPrivate
      ? [contractBlock(INSTRUCTIONS_FILE, "Follow [AGENTS.md](../AGENTS.md).", /\]\(\.\.\/AGENTS\.md\)/)]
      : [markdownFile(".github/instructions/amk.instructions.md", { applyTo: "**" }, contract)],
  earlierFolders: [".github/prompts"],
  // Copilot CLI reads no prompt files. It and VS Code both run a skill as /name.
  command: (prompt, settings) =>
    markdownFile(
      `.github/skills/${prompt.name}/SKILL.md`,
      {
        name: prompt.name,
        description: prompt.description,
        "argument-hint": prompt.argument?.name,
        "disable-model-invocation": true,
        ...settings,
      },
      withoutPlaceholder(prompt),
    ),
  subagent(agent) {
    const { name, description, body, settings } = agent;
    const tools = toolNames(agent, TOOLS, (server, tool) => `${server}/${tool}`);
    return markdownFile(
      `.github/agents/${name}.agent.md`,
      { name, description, tools, ...settings.copilot },
      body,
    );
  },
  hooks: {
    parts: (moments) => [
      { path: HOOKS_FILE, kind: "default", at: ["version"], value: 1 },
      ...hookEntries(HOOKS_FILE, EVENTS, moments, () => handler),
    ],
    command: handler.command,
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
