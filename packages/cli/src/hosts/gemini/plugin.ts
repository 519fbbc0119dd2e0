import { join } from "node:path";
import type { PluginHost } from "../plugin.js";

export const gemini: PluginHost = {
  folder: () => process.cwd(),
  async hookFiles(folder, root) {
    const { extensionName, geminiFolder, SETTINGS_FILE } = await import("./subfolders.js");
    const ofSubfolders = join(geminiFolder(), "extensions", extensionName(root), "hooks/hooks.json");
    return [folder === root ? join(root, SETTINGS_FILE) : ofSubfolders];
  },
  serverFlags: ["--lean"],
  needsReply: true,
};
