import { KEY, type Driver } from "./driver.js";

// With a named model, it makes no side request to choose one.
const args = (prompt: string) => ["-m", "gemini-2.5-pro", "--yolo", "-p", prompt];

export const gemini: Driver = {
  name: "gemini",
  title: "Gemini CLI",
  id: "gemini",
  program: ".bin/gemini",
  settings: (url) => ({
    variables: {
      GOOGLE_GEMINI_BASE_URL: url,
      GEMINI_API_KEY: KEY,
      GEMINI_CLI_TRUST_WORKSPACE: "true",
      // Otherwise it starts itself a second time, with a larger heap.
      GEMINI_CLI_NO_RELAUNCH: "true",
    },
    files: {
      ".gemini/settings.json": JSON.stringify({
        security: { auth: { selectedType: "gemini-api-key" } },
        // A resumed conversation is compacted if it has more than about 3,000 tokens.
        model: { compressionThreshold: 0.003 },
        privacy: { usageStatisticsEnabled: false },
      }),
    },
  }),
  args,
  commandArgs: (name, words) => args(`/${name} ${words}`),
  shell: (command) => ({ tool: "run_shell_command", args: { command } }),
  read: (file_path) => ({ tool: "read_file", args: { file_path } }),
  mcp: (tool, input) => ({ tool: `mcp_amk_${tool}`, args: input }),
  delegate: (prompt) => [{ tool: "invoke_agent", args: { agent_name: "generalist", prompt } }],
  report: (response) => ({ tool: "complete_task", args: { result: { response } } }),
  compaction: {
    used: 100,
    resumeArgs: ["--resume", "latest"],
    // It asks for a summary, and then for a check of that summary.
    summary: (text) => ({
      when: "<state_snapshot>",
      isSide: true,
      steps: [1, 2].map(() => ({ text: `<state_snapshot>${text}</state_snapshot>` })),
    }),
  },
};
