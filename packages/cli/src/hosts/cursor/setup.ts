import {
  hookEntries,
  inHome,
  markdownFile,
  serverEntry,
  withoutPlaceholder,
  type EventRow,
  type Host,
} from "../host.js";
import { HOOK_TIMEOUT_SECONDS, hookCommand, WORKSPACE_SERVER } from "../launcher.js";
import { isReadOnly } from "../subagent.js";

const HOOKS_FILE = ".cursor/hooks.json";

const EVENTS: EventRow[] = [
  ["sessionStart", ["start"]],
  ["beforeSubmitPrompt", ["prompt", "touch"]],
  ["preCompact", ["compacted"]],
  // Only this event can ask the user.
  ["beforeShellExecution", ["guard"]],
  ["preToolUse", ["guard"], "Write"],
  ["postToolUse", ["touch"], "Read|Write|Shell"],
  ["postToolUse", ["after-command"], "Shell"],
  ["postToolUse", ["search"], "Grep|Shell"],
  ["postToolUseFailure", ["after-command"], "Shell"],
  ["afterAgentResponse", ["turn-end"]],
];

const handler = { command: hookCommand("cursor", "project-variable"), timeout: HOOK_TIMEOUT_SECONDS };

export const cursor: Host = {
  id: "cursor",
  title: "Cursor",
  signs: { project: [".cursor", ".cursorrules"], user: () => inHome(".cursor") },
  instructions: ({ contract, isInAgentsFile }) =>
    isInAgentsFile ? [] : [markdownFile(".cursor/rules/amk.mdc", { alwaysApply: true }, contract)],
  command: (prompt) => markdownFile(`.cursor/commands/${prompt.name}.md`, {}, withoutPlaceholder(prompt)),
  subagent(agent) {
    const { name, description, body, settings } = agent;
    const readonly = isReadOnly(agent) || undefined;
    return markdownFile(
      `.cursor/agents/${name}.md`,
      { name, description, readonly, ...settings.cursor },
      body,
    );
  },
  hooks: {
    parts: (moments) => [
      { path: HOOKS_FILE, kind: "default", at: ["version"], value: 1 },
      ...hookEntries(HOOKS_FILE, EVENTS, moments, (matcher) => ({ ...handler, ...matcher })),
    ],
    command: handler.command,
    promptEvent: "beforeSubmitPrompt",
  },
  mcp: {
    parts: () => [serverEntry(".cursor/mcp.json", "mcpServers", { type: "stdio", ...WORKSPACE_SERVER })],
    server: () => WORKSPACE_SERVER,
  },
};
