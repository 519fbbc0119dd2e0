import { KEY, type Driver } from "./driver.js";

const TOOLS = "Bash,Read,Edit,Write,Agent,mcp__amk";
const args = (prompt: string) => ["-p", prompt, "--permission-mode", "default", "--allowedTools", TOOLS];

export const claudeCode: Driver = {
  name: "claude-code",
  title: "Claude Code",
  id: "claude-code",
  program: "@anthropic-ai/claude-code-linux-x64/claude",
  settings: (url) => ({
    variables: {
      ANTHROPIC_BASE_URL: url,
      ANTHROPIC_API_KEY: KEY,
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
      // Otherwise a busy machine sends the first request before the MCP server is up.
      MCP_CONNECTION_NONBLOCKING: "false",
    },
  }),
  args,
  commandArgs: (name, words) => args(`/${name} ${words}`),
  shell: (command) => ({ tool: "Bash", args: { command } }),
  read: (file_path) => ({ tool: "Read", args: { file_path } }),
  mcp: (tool, input) => ({ tool: `mcp__amk__${tool}`, args: input }),
  delegate: (prompt) => [
    {
      tool: "Agent",
      args: { description: "Look", prompt, subagent_type: "general-purpose", run_in_background: false },
    },
  ],
  compaction: {
    used: 990_000,
    summary: (text) => ({
      when: "detailed summary of the conversation",
      isSide: true,
      steps: [{ text: `<summary>${text}</summary>` }],
    }),
  },
};
