import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

/** @type {Record<string, string>} */
export const VERSIONS = JSON.parse(readFileSync(new URL("versions.json", import.meta.url), "utf8"));

export const CACHE = resolve(
  process.env.AMK_TEST_HOSTS || fileURLToPath(new URL("../../node_modules/.cache/hosts", import.meta.url)),
);

/** @param {string} name */
export const folderOf = (name) => join(CACHE, `${VERSIONS[name]}`.replace(/^@/, "").replace(/[/@]/g, "-"));

/** Installs the pinned hosts that the cache lacks. None of their install scripts is run. */
export function installHosts() {
  for (const [name, version] of Object.entries(VERSIONS)) {
    const folder = folderOf(name);
    if (existsSync(join(folder, "installed"))) continue;
    console.error(`Installing ${version} in ${folder}`);
    mkdirSync(folder, { recursive: true });
    execFileSync(
      "npm",
      ["install", "--prefix", folder, "--ignore-scripts", "--no-audit", "--no-fund", version],
      {
        stdio: "inherit",
      },
    );
    writeFileSync(join(folder, "installed"), "");
  }
}

export const REGISTRY_VALIDATOR = join(CACHE, "mcp-registry-validator");

/** The MCP registry publishes its validator only as a Go module. Without Go, its test is skipped. */
export function buildRegistryValidator() {
  const { error, status } = spawnSync("go", ["build", "-buildvcs=false", "-o", REGISTRY_VALIDATOR, "."], {
    cwd: fileURLToPath(new URL("registry", import.meta.url)),
    stdio: "inherit",
  });
  if (error) console.error("server.json will not be validated, because Go is not installed.");
  else if (status !== 0)
    throw new Error("The MCP registry's validator could not be built. It needs Go 1.26.");
}
