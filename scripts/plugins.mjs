// Writes the hosts' plugins, their marketplaces, the MCP bundle and the MCP registry's entry.
import { spawnSync } from "node:child_process";
import { createRequire } from "node:module";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { checkout, ensureBuilt } from "./ensure-built.mjs";

const { values, positionals } = parseArgs({
  options: { "for-release": { type: "boolean" } },
  allowPositionals: true,
});
const destination = resolve(process.env.INIT_CWD ?? ".", positionals[0] ?? join(checkout, "plugins"));

ensureBuilt();
const tsx = createRequire(join(checkout, "evals/package.json")).resolve("tsx/cli");
const flags = values["for-release"] ? ["--for-release"] : [];
const { status } = spawnSync(
  process.execPath,
  [tsx, "packages/cli/build/plugins/main.ts", destination, ...flags],
  {
    cwd: checkout,
    stdio: "inherit",
  },
);
process.exitCode = status ?? 1;
