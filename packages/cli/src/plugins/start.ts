// A plugin's `start.cjs`. A host runs it in every repository, so it decides whether amk has anything to do there
// before it loads amk. Its arguments are `--hook HOST EVENT`, `--server HOST`, or any command of amk's.
import { existsSync, realpathSync } from "node:fs";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { isPluginHost, PLUGIN_HOSTS, type PluginHostId } from "../hosts/plugins.js";
import { installedAmk } from "./installed-amk.js";
import { adoptedRoot, isWiredIn, launcherFindsAmk } from "./project.js";
import { PLUGIN_VARIABLE } from "./variable.js";

/** The user's own amk comes first, because two builds would each rebuild the other's index. */
async function run(installed: string | undefined, args: string[]): Promise<void> {
  const entry = installed ?? join(__dirname, "kit/dist/amk.js");
  process.execArgv = [];
  process.argv = [process.execPath, entry, ...args];
  const quick = join(dirname(entry), args[0] === "hook" ? "hook.cjs" : "command.cjs");
  if (existsSync(quick)) require(quick);
  else await import(pathToFileURL(entry).href);
}

/** The project that the host works in, if it has adopted amk. */
function projectOf(host: PluginHostId, launchedIn?: string) {
  const named = PLUGIN_HOSTS[host].folder(launchedIn);
  if (named === undefined || !existsSync(named)) return undefined;
  const folder = realpathSync.native(named);
  const root = adoptedRoot(folder);
  if (root === undefined) return undefined;
  const installed = installedAmk(root);
  return { folder, root, installed, hasLauncher: launcherFindsAmk(root, installed) };
}

async function hook(host: PluginHostId, event: string): Promise<void> {
  const project = projectOf(host);
  if (project) {
    const { folder, root, installed, hasLauncher } = project;
    const files = await PLUGIN_HOSTS[host].hookFiles(folder, root);
    process.env[PLUGIN_VARIABLE] = hasLauncher ? "" : __filename;
    if (!hasLauncher || !isWiredIn(files, ["hooks", event]))
      return run(installed, ["hook", host, "--root", root]);
  }
  if (PLUGIN_HOSTS[host].needsReply) console.log("{}");
}

async function server(host: PluginHostId, launchedIn?: string): Promise<void> {
  const project = projectOf(host, launchedIn);
  if (project) {
    const { root, installed, hasLauncher } = project;
    const files = PLUGIN_HOSTS[host].serverFiles?.(root) ?? [];
    const flags = PLUGIN_HOSTS[host].serverFlags ?? [];
    if (!hasLauncher || !isWiredIn(files, ["mcpServers", "amk"]))
      return run(installed, ["mcp", ...flags, "--root", root]);
  }
  (await import("./empty-server.js")).serveNothing();
}

const args = process.argv.slice(require.main === module ? 2 : 1);
const [mode, host = "", detail] = args;

async function start(): Promise<void> {
  if (mode === "--hook" && isPluginHost(host)) return hook(host, detail ?? "");
  if (mode === "--server" && isPluginHost(host)) return server(host, detail);
  return run(installedAmk(), args);
}

start().catch((error: unknown) => {
  console.error(`amk: the plugin did not start: ${String(error)}`);
  // Some hosts take a hook's failure as a veto.
  process.exitCode = mode === "--hook" ? 0 : 1;
});
