// Each host's plugin. The hooks are the ones that `amk init` writes for that host, with another command.
import { stringify } from "smol-toml";
import { CATALOG } from "../../src/catalog.js";
import { HOSTS } from "../../src/hosts/all.js";
import { markdownFile, type Moment } from "../../src/hosts/host.js";
import type { PluginHostId } from "../../src/hosts/plugins.js";
import { ABOUT, type Files } from "./about.js";

export const START = "start.cjs";

const MOMENTS = new Set<Moment>(["guard", ...CATALOG.flatMap(({ events = [] }) => events)]);

/** `folder` is how the host's settings spell the plugin's folder. */
function hooksOf(id: PluginHostId, folder: string): Record<string, unknown[]> {
  const hooks = HOSTS.find((host) => host.id === id)?.hooks;
  const parts = hooks?.parts(MOMENTS, { root: "", isPrivate: false, entry: "" }) ?? [];
  return Object.fromEntries(
    parts.flatMap((part) => {
      if (part.kind !== "hook") return [];
      const event = part.at.at(-1);
      const command = `node "${folder}/${START}" --hook ${id} ${event} ; exit 0`;
      const entry = JSON.stringify(part.value, (key, value: unknown) =>
        key === "command" ? command : value,
      );
      return [[event, [JSON.parse(entry)]]];
    }),
  );
}

const serverOf = (id: PluginHostId, folder: string, ...more: string[]) => ({
  command: "node",
  args: [`${folder}/${START}`, "--server", id, ...more],
});

/** Only the user can start it, so it costs no tokens until then. */
const ADOPT = "Set amk up in this repository";
const adoption = (id: PluginHostId, script: string) =>
  `Run \`node "${script}" init --host ${id}\` in this repository, and tell the user what it wrote. ` +
  "This plugin provides the hooks and the MCP server from the next conversation on, so do not add --hooks or --mcp.";
const BESIDE_SKILL = `THIS_SKILLS_FOLDER/../../${START}`;

function markdown(fields: Record<string, unknown>, body: string): string {
  const part = markdownFile("", fields, body);
  return part.kind === "file" ? part.content.toString() : "";
}

const CLAUDE_FOLDER = "${CLAUDE_PLUGIN_ROOT}";
const claudeCode: Files = {
  ".claude-plugin/plugin.json": ABOUT,
  ".mcp.json": { mcpServers: { amk: serverOf("claude-code", CLAUDE_FOLDER) } },
  "hooks/hooks.json": { hooks: hooksOf("claude-code", CLAUDE_FOLDER) },
  "commands/init.md": markdown(
    { description: ADOPT, "disable-model-invocation": true },
    adoption("claude-code", `${CLAUDE_FOLDER}/${START}`),
  ),
};

// Codex tells a server either the plugin's folder or the project's. So it starts in the project, and finds the
// plugin in Codex's cache, under whichever marketplace listed it.
const IN_CODEX_CACHE = [
  "const cache=path.join(process.env.CODEX_HOME||path.join(os.homedir(),'.codex'),'plugins/cache');",
  `const start=name=>path.join(cache,name,'${ABOUT.name}/${ABOUT.version}/${START}');`,
  `require(['${ABOUT.name}',...fs.readdirSync(cache)].map(start).find(file=>fs.existsSync(file)))`,
].join("");
const codex: Files = {
  ".codex-plugin/plugin.json": {
    ...ABOUT,
    skills: "./skills/",
    mcpServers: "./.mcp.json",
    hooks: "./hooks/hooks.json",
  },
  ".mcp.json": {
    mcpServers: {
      amk: {
        command: "node",
        args: ["-e", IN_CODEX_CACHE, "--", "--server", "codex"],
        env_vars: ["AMK_HOME", "XDG_DATA_HOME", "CODEX_HOME"],
      },
    },
  },
  "hooks/hooks.json": { hooks: hooksOf("codex", "${PLUGIN_ROOT}") },
  "skills/init/SKILL.md": markdown({ name: "init", description: ADOPT }, adoption("codex", BESIDE_SKILL)),
  "skills/init/agents/openai.yaml": "policy:\n  allow_implicit_invocation: false\n",
};

const copilot: Files = {
  "plugin.json": { ...ABOUT, mcpServers: "./.mcp.json", hooks: "./hooks/hooks.json" },
  // Under the name "amk", it would take the place of the project's own server.
  ".mcp.json": {
    mcpServers: { amkit: { ...serverOf("copilot", "${PLUGIN_ROOT}", "${PWD}"), tools: ["*"] } },
  },
  "hooks/hooks.json": { version: 1, hooks: hooksOf("copilot", "${PLUGIN_ROOT}") },
  "skills/amk-init/SKILL.md": markdown(
    { name: "amk-init", description: ADOPT, "disable-model-invocation": true },
    adoption("copilot", BESIDE_SKILL),
  ),
};

const gemini: Files = {
  "gemini-extension.json": {
    name: ABOUT.name,
    version: ABOUT.version,
    description: ABOUT.description,
    mcpServers: { amk: serverOf("gemini", "${extensionPath}") },
  },
  "hooks/hooks.json": { hooks: hooksOf("gemini", "${extensionPath}") },
  "commands/amk/init.toml": stringify({
    description: ADOPT,
    prompt: adoption("gemini", `\${GEMINI_CLI_HOME:-$HOME}/.gemini/extensions/${ABOUT.name}/${START}`),
  }),
};

export const PLUGINS: Record<PluginHostId, Files> = { "claude-code": claudeCode, codex, copilot, gemini };

const listing = (id: PluginHostId) => ({
  name: ABOUT.name,
  owner: ABOUT.author,
  metadata: { description: ABOUT.description },
  plugins: [{ name: ABOUT.name, description: ABOUT.description, source: `./${id}` }],
});

/** Gemini CLI has no marketplace: it installs an extension's folder or archive. */
export const MARKETPLACES: Files = {
  ".claude-plugin/marketplace.json": listing("claude-code"),
  ".github/plugin/marketplace.json": listing("copilot"),
  ".agents/plugins/marketplace.json": {
    name: ABOUT.name,
    plugins: [
      {
        name: ABOUT.name,
        source: { source: "local", path: "./codex" },
        policy: { installation: "AVAILABLE", authentication: "ON_INSTALL" },
        category: "Coding",
      },
    ],
  },
};
