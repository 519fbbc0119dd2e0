import { existsSync } from "node:fs";
import { join } from "node:path";
import { readAsset } from "../assets.js";
import { configHome, markdownFile, serverEntry, type Host } from "../host.js";
import { hookCommand, projectServer } from "../launcher.js";
import { toolNames } from "../subagent.js";

const TOOLS = {
  read: ["read"],
  search: ["grep", "glob"],
  edit: ["edit"],
  shell: ["bash"],
  web: ["webfetch", "websearch"],
};

const server = projectServer("current-folder");

export const opencode: Host = {
  id: "opencode",
  title: "OpenCode",
  signs: {
    project: [".opencode", "opencode.json", "opencode.jsonc"],
    user: () => [join(configHome(), "opencode")],
  },
  command: ({ name, description, body }, settings) =>
    markdownFile(`.opencode/commands/${name}.md`, { description, ...settings }, body),
  subagent(agent) {
    const { name, description, body, settings } = agent;
    const allowed = toolNames(agent, TOOLS, (server, tool) => `${server}_${tool}`);
    // An "allow" would override the user's own rules, so the other tools are denied and none is allowed.
    const denied =
      allowed && [...Object.values(TOOLS).flat(), "task"].filter((tool) => !allowed.includes(tool));
    const permission = denied && Object.fromEntries(denied.map((tool) => [tool, "deny"]));
    const fields = { description, mode: "subagent", permission, ...settings.opencode };
    return markdownFile(`.opencode/agents/${name}.md`, fields, body);
  },
  hooks: {
    // OpenCode has no command hooks, so amk writes a plugin.
    parts(moments) {
      const list = [...moments].sort().map((moment) => JSON.stringify(moment));
      const content = readAsset("opencode-plugin.js").replace(
        "MOMENTS = []",
        `MOMENTS = [${list.join(", ")}]`,
      );
      return [{ path: ".opencode/plugins/amk.js", kind: "file", content }];
    },
    // The plugin starts the launcher itself. This does the same for the trial of `amk doctor`.
    command: hookCommand("opencode", "current-folder"),
    promptEvent: "prompt",
  },
  mcp: {
    // This is the format of OpenCode 1, which OpenCode 2 also accepts.
    parts({ root }) {
      const path = existsSync(join(root, "opencode.jsonc")) ? "opencode.jsonc" : "opencode.json";
      return [
        serverEntry(path, "mcp", { type: "local", command: [server.command, ...server.args], enabled: true }),
      ];
    },
    server: () => server,
  },
};
