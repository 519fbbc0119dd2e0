import { existsSync } from "node:fs";
import { join } from "node:path";
import { stringify } from "smol-toml";
import {
  AGENTS_FILE,
  leadsToContract,
  contractBlock,
  hookEntries,
  IMPORTS_AGENTS_FILE,
  markdownFile,
  serverEntry,
  type EventRow,
  type Host,
} from "../host.js";
import { LEAN_VARIABLE } from "../ids.js";
import { HOOK_TIMEOUT_SECONDS, hookCommand, projectServer } from "../launcher.js";
import { toolNames } from "../subagent.js";
import { extensionFor, geminiFolder, SETTINGS_FILE } from "./subfolders.js";

const EVENTS: EventRow[] = [
  ["SessionStart", ["start"]],
  ["BeforeAgent", ["start", "prompt", "touch"]],
  ["BeforeTool", ["guard"], "run_shell_command|write_file|replace"],
  ["AfterTool", ["touch"], "read_file|write_file|replace|run_shell_command"],
  ["AfterTool", ["after-command"], "run_shell_command"],
  ["AfterTool", ["search"], "grep_search|run_shell_command"],
  ["AfterAgent", ["turn-end"]],
];

const TOOLS = {
  read: ["read_file"],
  search: ["grep_search", "glob", "list_directory"],
  edit: ["replace", "write_file"],
  shell: ["run_shell_command"],
  web: ["web_fetch", "google_web_search"],
};

// Gemini CLI takes its timeout in milliseconds.
const handler = {
  name: "amk",
  type: "command",
  command: hookCommand("gemini", "project-variable"),
  timeout: HOOK_TIMEOUT_SECONDS * 1000,
};
// Gemini CLI adds about 60 tokens to each tool, and two tools of its own for resources. If a prompt has the name of a
// command, it renames both, and neither answers to that name.
const server = { ...projectServer("project-variable"), env: { [LEAN_VARIABLE]: "1" } };

export const gemini: Host = {
  id: "gemini",
  title: "Gemini CLI",
  signs: { project: [".gemini", "GEMINI.md"], user: () => [geminiFolder()] },
  instructions: ({ contract, isInAgentsFile }) => [
    isInAgentsFile
      ? contractBlock("GEMINI.md", "@./AGENTS.md", IMPORTS_AGENTS_FILE)
      : contractBlock("GEMINI.md", contract),
  ],
  contractProblem(files) {
    if (leadsToContract(files, "GEMINI.md")) return undefined;
    return { problem: `GEMINI.md does not import ${AGENTS_FILE}, so Gemini CLI will not load it.` };
  },
  command: ({ name, description, body }, settings) => ({
    path: `.gemini/commands/${name}.toml`,
    kind: "file",
    content: stringify({
      description,
      prompt: body.trim().replaceAll("$ARGUMENTS", "{{args}}"),
      ...settings,
    }),
  }),
  subagent(agent) {
    const { name, description, body, settings } = agent;
    const tools = toolNames(agent, TOOLS, (server, tool) => `mcp_${server}_${tool}`);
    return markdownFile(`.gemini/agents/${name}.md`, { name, description, tools, ...settings.gemini }, body);
  },
  hooks: {
    parts: (moments) =>
      hookEntries(SETTINGS_FILE, EVENTS, moments, (matcher) => ({ ...matcher, hooks: [handler] })),
    command: handler.command,
    promptEvent: "BeforeAgent",
    afterwards: "Gemini CLI will warn once that this project's hooks have changed.",
  },
  mcp: { parts: () => [serverEntry(SETTINGS_FILE, "mcpServers", server)], server: () => server },
  forSubfolders: extensionFor,
  hasPlugin: () => existsSync(join(geminiFolder(), "extensions/amk/gemini-extension.json")),
};
