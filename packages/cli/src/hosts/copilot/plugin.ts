import { homedir } from "node:os";
import { join } from "node:path";
import { PROJECT_VARIABLE } from "../ids.js";
import { textOf, type PluginHost } from "../plugin.js";

/** It also loads the project files of `other`. */
export const copilot = (other: PluginHost): PluginHost => ({
  // It starts a plugin's programs in the plugin's folder, and names the project only to hooks.
  folder: (launchedIn) =>
    launchedIn === undefined
      ? process.env.COPILOT_PROJECT_DIR || process.env[PROJECT_VARIABLE]
      : (sessionFolder() ?? launchedIn),
  hookFiles: async (_folder, root) => [
    join(root, ".github/hooks/amk.json"),
    ...(await other.hookFiles(root, root)),
  ],
  serverFiles: (root) => [join(root, ".github/mcp.json"), ...(other.serverFiles?.(root) ?? [])],
});

/** After `-C` or `--resume`, this differs from the folder in which Copilot CLI was launched. */
function sessionFolder(): string | undefined {
  const { COPILOT_HOME, COPILOT_AGENT_SESSION_ID: session = "" } = process.env;
  const file = join(COPILOT_HOME || join(homedir(), ".copilot"), "session-state", session, "workspace.yaml");
  return /^cwd: (["']?)(.+)\1\r?$/m.exec(textOf(file))?.[2];
}
