import { spawnSync } from "node:child_process";
import { createRequire } from "node:module";
import { join } from "node:path";
import { checkout, ensureBuilt } from "./ensure-built.mjs";

ensureBuilt();

const entry = join(checkout, "evals", "src", "main.ts");
const tsx = createRequire(entry).resolve("tsx/cli");
const { status } = spawnSync(process.execPath, [tsx, entry, ...process.argv.slice(2)], {
  // npm moves into the checkout, but paths are meant from where the command was typed.
  cwd: process.env.INIT_CWD,
  stdio: "inherit",
});
process.exitCode = status ?? 1;
