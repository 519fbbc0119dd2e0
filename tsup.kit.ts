import { cpSync, existsSync, readdirSync, readFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { defineConfig } from "tsup";
import { thirdPartyNotices } from "./build/third-party-notices.js";
import { buildQuickStart } from "./packages/cli/build/quick-start.js";
import { packageBuild } from "./tsup.base.js";

/** Only some users want them. The kit finds them by Node's own resolution, if they are installed beside it. */
const ADD_ONS = ["semantic-search", "session-postgres"];
/** Libraries that no command uses. */
const FOR_PROGRAMS = ["agent-memory"];
const external = ADD_ONS.map((name) => `@amk/${name}`);

const builds = readdirSync("packages")
  .filter((name) => !ADD_ONS.includes(name) && !FOR_PROGRAMS.includes(name))
  .map((name) => join("packages", name, "dist"))
  .filter((folder) => existsSync(folder));

// Packages find `./*-worker.js` and `./assets/` beside their own code, so both keep their place in the kit.
const workers = builds.flatMap((folder) =>
  readdirSync(folder)
    .filter((name) => name.endsWith("-worker.js"))
    .map((name) => join(folder, name)),
);
const assets = builds.map((folder) => join(folder, "assets")).filter((folder) => existsSync(folder));

const versions = builds.map((folder) => {
  const { name, version } = JSON.parse(readFileSync(join(dirname(folder), "package.json"), "utf8"));
  return [name, version];
});

export default defineConfig({
  ...packageBuild,
  entry: {
    amk: "packages/cli/dist/amk.js",
    ...Object.fromEntries(workers.map((file) => [basename(file, ".js"), file])),
  },
  silent: true,
  external,
  noExternal: [new RegExp(`^(?!${external.join("|")})`)],
  esbuildPlugins: [thirdPartyNotices({ alsoFrom: builds })],
  esbuildOptions(options) {
    // Some dependencies' `main` is UMD, whose requires a bundler cannot follow.
    options.mainFields = ["module", "main"];
  },
  env: { AMK_BUILD: "kit" },
  banner: {
    // Bundled CommonJS dependencies call `require` for Node's own modules.
    js: 'import { createRequire as kitRequire } from "node:module"; const require = kitRequire(import.meta.url);',
  },
  async onSuccess() {
    for (const folder of assets) cpSync(folder, "dist/assets", { recursive: true });
    const define = {
      "process.env.AMK_BUNDLED_VERSIONS": JSON.stringify(JSON.stringify(Object.fromEntries(versions))),
    };
    const options = {
      outdir: "dist",
      external,
      define,
      plugins: [thirdPartyNotices({ alsoFrom: ["dist"] })],
    };
    await Promise.all([buildQuickStart("hook", options), buildQuickStart("command", options)]);
  },
});
