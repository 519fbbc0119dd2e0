import { homedir } from "node:os";
import { basename, join } from "node:path";
import { amkHome } from "@amk/core/project";
import { digestOf } from "../../edits/part.js";
import { configHome, type Host, type Place } from "../host.js";

function settingsFolder(): string {
  if (process.platform === "darwin") return join(homedir(), "Library/Application Support/Claude");
  if (process.platform === "win32")
    return join(process.env.APPDATA || join(homedir(), "AppData/Roaming"), "Claude");
  return join(configHome(), "Claude");
}

/** The paths are absolute, because Claude Desktop has no project folder and no shell PATH. It never runs a project's launcher. */
const server = ({ entry, root }: Place) => ({
  command: process.execPath,
  args: [entry, "mcp", "--root", root],
});

/** One file serves all projects, and two of them may share a folder's name. */
function serverName(root: string): string {
  const words =
    basename(root)
      .toLowerCase()
      .match(/[a-z0-9]+/g) ?? [];
  return ["amk", ...words.slice(0, 3), digestOf(root).slice(0, 4)].join("-");
}

export const claudeDesktop: Host = {
  id: "claude-desktop",
  title: "Claude Desktop",
  isUserLevel: true,
  skillFolders: [],
  signs: { project: [], user: () => [settingsFolder()] },
  plainJsonFiles: /claude_desktop_config\.json$/,
  mcp: {
    parts: (place) => [
      {
        path: join(settingsFolder(), "claude_desktop_config.json"),
        kind: "member",
        at: ["mcpServers", serverName(place.root)],
        value: { ...server(place), env: { AMK_HOME: amkHome() } },
      },
    ],
    server,
    afterwards: "Restart Claude Desktop to load the server.",
  },
};
