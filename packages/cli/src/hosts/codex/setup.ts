import { homedir } from "node:os";
import { join } from "node:path";
import { stringify } from "smol-toml";
import {
  AGENTS_FILE,
  hookEntries,
  inHome,
  markdownFile,
  withoutPlaceholder,
  type EventRow,
  type Host,
} from "../host.js";
import { HOOK_TIMEOUT_SECONDS, hookCommand, projectServer } from "../launcher.js";
import { isReadOnly } from "../subagent.js";
import { HOOKS_FILE, untrustedHooks } from "./trust.js";

const MAX_INSTRUCTION_BYTES = 32 * 1024;

const EVENTS: EventRow[] = [
  ["SessionStart", ["start", "compacted"]],
  ["UserPromptSubmit", ["prompt", "touch"]],
  ["PreToolUse", ["guard"], "Bash|apply_patch"],
  // Codex reads files through the shell.
  ["PostToolUse", ["touch"], "Bash|apply_patch"],
  ["PostToolUse", ["after-command", "search"], "Bash"],
  ["Stop", ["turn-end"]],
];

const handler = {
  type: "command",
  command: hookCommand("codex", "current-folder"),
  timeout: HOOK_TIMEOUT_SECONDS,
};
const server = projectServer("current-folder");

// Codex hands a server only the variables that are named.
const TABLE = `[mcp_servers.amk]
command = ${JSON.stringify(server.command)}
args = [${server.args.map((argument) => JSON.stringify(argument)).join(", ")}]
env_vars = ["AMK_HOME", "XDG_DATA_HOME", "AMK_SESSION_POSTGRES_URL", "AMK_SESSION_POSTGRES_PROJECT"]
`;

export const codex: Host = {
  id: "codex",
  title: "Codex",
  signs: { project: [".codex"], user: () => inHome(".codex") },
  contractProblem(files) {
    if (files.read("AGENTS.override.md"))
      return {
        problem: `Codex reads AGENTS.override.md instead of ${AGENTS_FILE}.`,
        fix: "Remove it, or copy the contract there.",
      };
    const end = files.read(AGENTS_FILE)?.indexOf("amk:contract:end") ?? 0;
    if (end <= MAX_INSTRUCTION_BYTES) return undefined;
    return {
      problem: `Codex stops reading ${AGENTS_FILE} at 32 KiB, before the contract ends.`,
      fix: "Move the block to the top.",
    };
  },
  memory: () => ({ file: join(process.env.CODEX_HOME || join(homedir(), ".codex"), "memories/MEMORY.md") }),
  plainJsonFiles: /^\.codex\//,
  // Its commands are skills, which the user starts as $name.
  command: (prompt, settings) =>
    markdownFile(
      `.agents/skills/${prompt.name}/SKILL.md`,
      { name: prompt.name, description: prompt.description, ...settings },
      withoutPlaceholder(prompt),
    ),
  subagent: (agent) => ({
    path: `.codex/agents/${agent.name}.toml`,
    kind: "file",
    content: stringify({
      name: agent.name,
      description: agent.description,
      sandbox_mode: isReadOnly(agent) ? "read-only" : undefined,
      developer_instructions: agent.body,
      ...agent.settings.codex,
    }),
  }),
  hooks: {
    parts: (moments) =>
      hookEntries(HOOKS_FILE, EVENTS, moments, (matcher) => ({ ...matcher, hooks: [handler] })),
    command: handler.command,
    obstacle: (root) => untrustedHooks(root, handler.command),
    promptEvent: "UserPromptSubmit",
    afterwards: "Codex skips new hooks until you trust them: run /hooks there.",
  },
  mcp: {
    parts: () => [{ path: ".codex/config.toml", kind: "table", at: ["mcp_servers", "amk"], text: TABLE }],
    server: () => server,
    afterwards: "Codex reads .codex/config.toml once you trust this project.",
  },
};
