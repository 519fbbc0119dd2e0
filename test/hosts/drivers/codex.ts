import { KEY, type Driver } from "./driver.js";

/** The default model has one tool, which runs JavaScript that calls the others. */
const call = (tool: string, args: object) => ({
  tool: "exec",
  input: `text(await tools.${tool}(${JSON.stringify(args)}))`,
});
const shell = (cmd: string) => call("exec_command", { cmd, login: false });
const args = (prompt: string) => ["exec", "-s", "workspace-write", "--dangerously-bypass-hook-trust", prompt];

export const codex: Driver = {
  name: "codex",
  title: "Codex",
  id: "codex",
  program: ".bin/codex",
  settings: (url, root) => ({
    variables: { MOCK_KEY: KEY },
    files: {
      ".codex/config.toml": `model_provider = "mock"
[model_providers.mock]
name = "mock"
base_url = "${url}/v1"
env_key = "MOCK_KEY"
wire_api = "responses"
[projects.${JSON.stringify(root)}]
trust_level = "trusted"
`,
    },
  }),
  args,
  commandArgs: (name, words) => args(`$${name} ${words}`),
  shell,
  read: (path) => shell(`sed -n 1,200p ${path}`),
  mcp: (tool, input) => call(`mcp__amk__${tool}`, input),
  delegate: (message) => [
    {
      namespace: "collaboration",
      tool: "spawn_agent",
      args: { task_name: "look", message, fork_turns: "none" },
    },
    { namespace: "collaboration", tool: "wait_agent", args: { timeout_ms: 120_000 } },
  ],
  compaction: {
    used: 990_000,
    summary: (text) => ({ when: "CONTEXT CHECKPOINT COMPACTION", isSide: true, steps: [{ text }] }),
  },
};
