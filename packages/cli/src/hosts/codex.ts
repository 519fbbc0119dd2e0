import { HOOK_TIMEOUT_SECONDS, hookCommand, projectServer } from "../setup/launcher.js";
import { hookEntries, inHome, markdownFile, withoutPlaceholder, type EventRow, type Host } from "./host.js";

const EVENTS: EventRow[] = [
  ["SessionStart", ["start", "compacted"]],
  ["UserPromptSubmit", ["prompt"]],
  ["PreToolUse", ["guard"], "Bash|apply_patch"],
  // Codex reads files through the shell.
  ["PostToolUse", ["touch"], "Bash|apply_patch"],
  ["Stop", ["turn-end"]],
];

const handler = { type: "command", command: hookCommand("codex"), timeout: HOOK_TIMEOUT_SECONDS };
const server = projectServer("codex");

// Codex hands a server only the variables that are named.
const TABLE = `[mcp_servers.amk]
command = ${JSON.stringify(server.command)}
args = [${server.args.map((argument) => JSON.stringify(argument)).join(", ")}]
env_vars = ["AMK_HOME", "XDG_DATA_HOME"]
`;

export const codex: Host = {
  id: "codex",
  title: "Codex",
  signs: { project: [".codex"], user: () => inHome(".codex") },
  // Its commands are skills, which the user starts as $name.
  command: (prompt) =>
    markdownFile(
      `.agents/skills/${prompt.name}/SKILL.md`,
      { name: prompt.name, description: prompt.description },
      withoutPlaceholder(prompt),
    ),
  hooks: {
    parts: (moments) =>
      hookEntries(".codex/hooks.json", EVENTS, moments, (matcher) => ({ ...matcher, hooks: [handler] })),
    promptEvent: "UserPromptSubmit",
    afterwards: "Codex skips new hooks until you trust them: run /hooks there.",
  },
  mcp: {
    parts: () => [{ path: ".codex/config.toml", kind: "table", at: ["mcp_servers", "amk"], text: TABLE }],
    server: () => server,
    afterwards: "Codex reads .codex/config.toml once you trust this project.",
  },
};
