// Runs before anything is installed, so it uses Node alone.
import { execSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const checkout = fileURLToPath(new URL("..", import.meta.url));
export const kitEntry = join(checkout, "dist", "amk.js");

const NOT_BUILD_INPUTS = new Set(["node_modules", "dist", "test", ".turbo", ".agent"]);

/** Installs and builds whatever is missing or out of date. Its output goes to stderr. */
export function ensureBuilt({ withTypes = false } = {}) {
  // The build needs the development dependencies, which NODE_ENV=production would leave out.
  whenChanged("install", ["pnpm-lock.yaml", "pnpm-workspace.yaml"], "install --frozen-lockfile --prod=false");

  const settings = [
    "pnpm-lock.yaml",
    "tsconfig.base.json",
    "tsup.base.ts",
    "tsup.kit.ts",
    "scripts/commonjs.mjs",
  ];
  const inputs = [...settings, ...filesUnder("build"), ...filesUnder("packages")];
  whenChanged("build", inputs, "run bundle", !existsSync(kitEntry));
  if (withTypes || process.env.AMK_TEST_SLOW || process.env.AMK_TEST_THOROUGH) installLargeFrameworks();
  if (withTypes) pnpm("run declarations");
}

/** They are larger than all else together, and only declarations and slow tests need them. */
function installLargeFrameworks() {
  const folder = "packages/agent-memory/frameworks";
  const command = `exec npm ci --prefix ${folder} --include=dev --ignore-scripts --no-audit --no-fund --loglevel=error`;
  whenChanged(
    "frameworks",
    [`${folder}/package-lock.json`],
    command,
    !existsSync(join(checkout, folder, "node_modules")),
  );
}

/**
 * @param {string} step
 * @param {string[]} inputs
 * @param {string} pnpmCommand
 */
function whenChanged(step, inputs, pnpmCommand, force = false) {
  const hash = createHash("sha256");
  for (const file of inputs) hash.update(file).update(readFileSync(join(checkout, file)));
  const digest = hash.digest("hex");

  const stamp = join(checkout, "node_modules", `.amk-${step}`);
  if (!force && existsSync(stamp) && readFileSync(stamp, "utf8") === digest) return;

  console.error(`amk: running the ${step} step`);
  pnpm(pnpmCommand);
  writeFileSync(stamp, digest);
}

/** @param {string} command */
export function pnpm(command, { settings = {}, isQuiet = false } = {}) {
  const { packageManager } = JSON.parse(readFileSync(join(checkout, "package.json"), "utf8"));
  const env = {
    ...process.env,
    // Lets pnpm replace a node_modules that npm made without asking.
    CI: "1",
    TURBO_TELEMETRY_DISABLED: "1",
    // Inherited from `npm install --global`, this would send pnpm to the wrong folder.
    npm_config_global: "false",
    ...settings,
  };
  try {
    execSync(`npx -y ${packageManager} ${command}`, {
      cwd: checkout,
      env,
      stdio: ["ignore", isQuiet ? "ignore" : 2, 2],
    });
  } catch {
    console.error(`amk: "pnpm ${command}" failed. Mend the fault above, then run "npm run setup".`);
    process.exit(1);
  }
}

/**
 * @param {string} folder
 * @returns {string[]}
 */
function filesUnder(folder) {
  return readdirSync(join(checkout, folder), { withFileTypes: true })
    .filter((entry) => !NOT_BUILD_INPUTS.has(entry.name))
    .flatMap((entry) => {
      const path = join(folder, entry.name);
      return entry.isDirectory() ? filesUnder(path) : [path];
    });
}
