import { KEY, type Driver } from "./driver.js";

const common = {
  id: "opencode",
  settings: (url: string) => ({
    variables: {
      OPENCODE_DISABLE_MODELS_FETCH: "1",
      OPENCODE_DISABLE_AUTOUPDATE: "1",
      AMK_TEST_LINGER: "1",
    },
    files: {
      ".config/opencode/opencode.json": JSON.stringify({
        model: "mock/m",
        provider: {
          mock: {
            npm: "@ai-sdk/openai-compatible",
            options: { baseURL: `${url}/v1`, apiKey: KEY },
            models: { m: { limit: { context: 200_000, output: 8_000 } } },
          },
        },
      }),
    },
  }),
  args: (prompt: string) => ["run", "--title", "Test", prompt],
};

export const opencode1: Driver = {
  ...common,
  name: "opencode-1",
  title: "OpenCode 1",
  program: "opencode-linux-x64/bin/opencode",
  commandArgs: (name, words) => [...common.args(words), "--command", name],
  shell: (command) => ({ tool: "bash", args: { command, description: "Run" } }),
  read: (filePath) => ({ tool: "read", args: { filePath } }),
  mcp: (tool, args) => ({ tool: `amk_${tool}`, args }),
  delegate: (prompt) => [{ tool: "task", args: { description: "Look", prompt, subagent_type: "general" } }],
  compaction: {
    used: 199_000,
    summary: (text) => ({ when: "## Objective", isSide: true, steps: [{ text: `## Objective\n${text}` }] }),
  },
};

export const opencode2: Driver = {
  ...common,
  name: "opencode-2",
  title: "OpenCode 2",
  program: "@opencode/cli-linux-x64/bin/opencode",
  terminalArgs: (line) => ["--prompt", line],
  shell: (command) => ({ tool: "shell", args: { command } }),
  read: (path) => ({ tool: "read", args: { path } }),
  mcp: (tool, args) => ({
    tool: "execute",
    args: { code: `return await tools.amk.${tool}(${JSON.stringify(args)})` },
  }),
  delegate: (prompt) => [{ tool: "subagent", args: { agent: "general", description: "Look", prompt } }],
  compaction: {
    used: 199_000,
    summary: (text) => ({
      when: "You MUST summarize the conversation",
      isSide: true,
      steps: [{ text: `## Objective\n${text}` }],
    }),
  },
};
