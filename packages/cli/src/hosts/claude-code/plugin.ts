import { existsSync } from "node:fs";
import { join } from "node:path";
import { PROJECT_VARIABLE } from "../ids.js";
import type { PluginHost } from "../plugin.js";

export const claudeCode: PluginHost = {
  folder: () => process.env[PROJECT_VARIABLE] || process.cwd(),
  hookFiles: (folder, root) => [
    join(folder, ".claude/settings.json"),
    join(root, ".claude/settings.local.json"),
  ],
  serverFiles: (root) => [join(root, ".mcp.json")],
  fallsBackOnAgentsFile: (root) =>
    !["CLAUDE.md", "CLAUDE.local.md", ".claude/CLAUDE.md"].some((path) => existsSync(join(root, path))),
};
