import { spawnSync } from "node:child_process";
import { existsSync, readdirSync } from "node:fs";
import { devNull } from "node:os";
import type { Confirm } from "@amk/core";
import { openToolProvisioning } from "@amk/tool-provisioning";
import { afterAll } from "vitest";
import { runAmk } from "../../../test/support/run-amk.js";
import { scratchFolder, type Files } from "../../../test/support/scratch.js";
import { startRegistry } from "./registry-server.js";

let isPythonUsable: boolean | undefined;
export const hasPython = () =>
  (isPythonUsable ??= spawnSync("python3", ["-c", "import venv, pip"]).status === 0);

/** Starts a registry, and leaves npm and pip with no other. */
export async function useRegistry() {
  const registry = await startRegistry();
  afterAll(registry.close);
  for (const name of Object.keys(process.env)) {
    if (/^(npm_|pip_)|_proxy$/i.test(name)) delete process.env[name];
  }
  Object.assign(process.env, {
    npm_config_registry: registry.npm,
    npm_config_globalconfig: devNull,
    npm_config_fetch_retries: "0",
    PIP_CONFIG_FILE: devNull,
    PIP_INDEX_URL: registry.pypi,
  });
  return registry;
}

/** A project, amk's home and a place for the system's policy, all empty. */
export async function machine({
  policy,
  files = {},
  ...options
}: { policy?: object; files?: Files; confirm?: Confirm } = {}) {
  const project = scratchFolder(files);
  const disk = scratchFolder();
  const home = disk.path("my höme");
  const setPolicy = (rules: object, file = "system.json") =>
    disk.write({ [file]: JSON.stringify({ version: 1, ...rules }) });
  if (policy) setPolicy(policy);

  const warnings: string[] = [];
  const tools = await openToolProvisioning({
    root: project.root,
    home,
    systemPolicy: disk.path("system.json"),
    onWarning: (warning) => warnings.push(warning),
    ...options,
  });
  const installs = `${home}/tools/installs`;
  return {
    project,
    disk,
    home,
    tools,
    warnings,
    setPolicy,
    installs,
    onDisk: () => (existsSync(installs) ? readdirSync(installs) : []),
    events: async () => (await tools.audit()).events.map(({ type }) => type),
    amk: (...args: string[]) => runAmk(project.root, args, { env: { AMK_HOME: home } }),
    approveAndInstall: async (tool: string, more = {}) =>
      tools.install(tool, { ...more, approve: (await tools.plan(tool, more)).digest }),
  };
}

export type Machine = Awaited<ReturnType<typeof machine>>;

export const projectRegistry = (...tools: object[]) => ({
  ".agent/tools.json": JSON.stringify({ version: 1, tools }),
});
