import { join } from "node:path";
import { folderOf } from "../install.mjs";
import { KEY, type Driver } from "./driver.js";

export const copilot: Driver = {
  name: "copilot",
  title: "Copilot CLI",
  id: "copilot",
  program: ".bin/copilot",
  settings: (url, root) => ({
    variables: {
      COPILOT_OFFLINE: "true",
      COPILOT_PROVIDER_BASE_URL: `${url}/v1`,
      COPILOT_PROVIDER_API_KEY: KEY,
      COPILOT_MODEL: "gpt-4.1",
      // It unpacks 235 MB on its first start, which the runs share.
      COPILOT_PKG_CACHE_HOME: join(folderOf("copilot"), "unpacked"),
    },
    files: { ".copilot/config.json": JSON.stringify({ trustedFolders: [root] }) },
  }),
  args: (prompt) => ["--allow-all-tools", "-p", prompt],
  terminalArgs: (line) => ["--allow-all-tools", "-i", line],
  shell: (command) => ({ tool: "bash", args: { command, description: "Run" } }),
  read: (path) => ({ tool: "view", args: { path } }),
  mcp: (tool, args) => ({ tool: `amk-${tool}`, args }),
  delegate: (prompt) => [
    {
      tool: "task",
      args: { description: "Look", prompt, agent_type: "general-purpose", name: "look", mode: "sync" },
    },
  ],
  compaction: {
    used: 127_000,
    summary: (text) => ({ when: "detailed summary of the conversation", isSide: true, steps: [{ text }] }),
  },
};
