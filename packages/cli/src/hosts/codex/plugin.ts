import { join } from "node:path";
import type { PluginHost } from "../plugin.js";

export const codex: PluginHost = {
  folder: () => process.cwd(),
  hookFiles: (_folder, root) => [join(root, ".codex/hooks.json")],
};
