// Installs the pinned hosts, and runs the suite in a network namespace that has only loopback.
import { spawnSync } from "node:child_process";
import { delimiter, dirname } from "node:path";
import { fileURLToPath } from "node:url";
import { buildRegistryValidator, installHosts } from "./install.mjs";

/** @param {string} reason @returns {never} */
function refuse(reason) {
  console.error(`The hosts were not run. ${reason}`);
  process.exit(1);
}

if (process.platform !== "linux" || process.arch !== "x64") refuse("The suite needs Linux on x64.");
const node = process.env.AMK_TEST_NODE_24 || process.execPath;
if (Number.parseInt(spawnSync(node, ["-p", "process.versions.node"], { encoding: "utf8" }).stdout) < 24)
  refuse('They need Node 24. Set AMK_TEST_NODE_24 to what ".ci/node-24" prints.');

const asRoot = process.getuid?.() === 0 ? [] : ["--map-root-user"];
const isolated = [...asRoot, "--net", "sh", "-c", 'ip link set lo up && exec "$@"', "sh"];
process.env.PATH = [dirname(node), process.env.PATH, "/usr/sbin", "/sbin"].join(delimiter);
const trial = spawnSync("unshare", [...isolated, "true"], { encoding: "utf8" });
if (trial.status !== 0)
  refuse(`"unshare" and "ip" could not make a network namespace: ${trial.error?.message ?? trial.stderr}`);

installHosts();
buildRegistryValidator();
const here = (/** @type {string} */ path) => fileURLToPath(new URL(path, import.meta.url));
const vitest = [here("../../node_modules/vitest/vitest.mjs"), "run", "--config", here("vitest.config.ts")];
const { status } = spawnSync("unshare", [...isolated, node, ...vitest, ...process.argv.slice(2)], {
  stdio: "inherit",
});
process.exit(status ?? 1);
