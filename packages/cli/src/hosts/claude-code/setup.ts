import { homedir } from "node:os";
import { join } from "node:path";
import {
  AGENTS_FILE,
  leadsToContract,
  contractBlock,
  hookEntries,
  IMPORTS_AGENTS_FILE,
  inHome,
  markdownFile,
  serverEntry,
  type EventRow,
  type Host,
} from "../host.js";
import { HOOK_TIMEOUT_SECONDS, hookCommand, projectServer } from "../launcher.js";

const PRIVATE_FILE = "CLAUDE.local.md";
const LOCAL_SETTINGS = ".claude/settings.local.json";

/** Claude Code ignores the fragment. Copilot CLI, which reads both files, does not follow an import that has one. */
const IMPORT = `@${AGENTS_FILE}#top`;

const EVENTS: EventRow[] = [
  ["SessionStart", ["start", "compacted"]],
  ["UserPromptSubmit", ["prompt", "touch"]],
  ["PreToolUse", ["guard"], "Bash|PowerShell|Edit|MultiEdit|Write"],
  ["PostToolUse", ["touch"], "Read|Edit|MultiEdit|NotebookEdit|Write|Bash|PowerShell"],
  ["PostToolUse", ["after-command"], "Bash|PowerShell"],
  ["PostToolUse", ["search"], "Grep|Bash|PowerShell"],
  ["PostToolUseFailure", ["after-command"], "Bash|PowerShell"],
  ["Stop", ["turn-end"]],
];

const handler = {
  type: "command",
  command: hookCommand("claude-code", "project-variable"),
  timeout: HOOK_TIMEOUT_SECONDS,
};
const server = projectServer("project-variable");

export const claudeCode: Host = {
  id: "claude-code",
  title: "Claude Code",
  isFallback: true,
  signs: {
    project: [".claude", "CLAUDE.md", PRIVATE_FILE],
    user: () => inHome(".claude", ".claude.json"),
  },
  instructions({ contract, isInAgentsFile, isPrivate }) {
    const path = isPrivate ? PRIVATE_FILE : "CLAUDE.md";
    return [
      isInAgentsFile ? contractBlock(path, IMPORT, IMPORTS_AGENTS_FILE) : contractBlock(path, contract),
    ];
  },
  privateContractFile: PRIVATE_FILE,
  contractProblem(files) {
    if (["CLAUDE.md", PRIVATE_FILE].some((path) => leadsToContract(files, path))) return undefined;
    return { problem: `CLAUDE.md does not import ${AGENTS_FILE}, so Claude Code may not load it.` };
  },
  skillFolders: [".claude/skills"],
  memory(root) {
    const home = process.env.CLAUDE_CONFIG_DIR || join(homedir(), ".claude");
    return {
      file: join(home, "projects", root.replace(/[^A-Za-z\d]/g, "-"), "memory/MEMORY.md"),
      hasTopics: true,
    };
  },
  plainJsonFiles: /^(\.claude\/|\.mcp\.json)/,
  command: ({ name, description, argument, body }, settings) =>
    markdownFile(
      `.claude/commands/${name}.md`,
      // A command that the model may run is described to it in every request.
      { description, "argument-hint": argument?.name, "disable-model-invocation": true, ...settings },
      body,
    ),
  subagent: ({ name, description, body, settings }) =>
    markdownFile(`.claude/agents/${name}.md`, { name, description, ...settings["claude-code"] }, body),
  hooks: {
    parts(moments, { isPrivate }) {
      const path = isPrivate ? LOCAL_SETTINGS : ".claude/settings.json";
      return hookEntries(path, EVENTS, moments, (matcher) => ({ ...matcher, hooks: [handler] }));
    },
    command: handler.command,
    localFile: LOCAL_SETTINGS,
    promptEvent: "UserPromptSubmit",
  },
  mcp: {
    parts: () => [serverEntry(".mcp.json", "mcpServers", { type: "stdio", ...server })],
    server: () => server,
    afterwards: "Claude Code will ask you to approve the amk server when it next starts.",
  },
};
