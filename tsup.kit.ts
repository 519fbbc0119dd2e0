import { cpSync, existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { defineConfig } from "tsup";
import { thirdPartyNotices } from "./build/third-party-notices.js";
import { buildKitEntry, buildQuickStart } from "./packages/cli/build/quick-start.js";
import { ADD_ONS, packageBuild } from "./tsup.base.js";

/** Libraries that no command uses. */
const FOR_PROGRAMS = ["agent-memory"];

const builds = readdirSync("packages")
  .filter((name) => !ADD_ONS.includes(`@amk/${name}`) && !FOR_PROGRAMS.includes(name))
  .map((name) => join("packages", name, "dist"))
  .filter((folder) => existsSync(folder));

// Packages find `./*-worker.js` and `./assets/` beside their own code, so both keep their place in the kit.
const workers = builds.flatMap((folder) =>
  readdirSync(folder)
    .filter((name) => name.endsWith("-worker.js") && name !== "parse-worker.js")
    .map((name) => join(folder, name)),
);
const assets = builds.map((folder) => join(folder, "assets")).filter((folder) => existsSync(folder));

const versions = builds.map((folder) => {
  const { name, version } = JSON.parse(readFileSync(join(dirname(folder), "package.json"), "utf8"));
  return [name, version];
});

export default defineConfig({
  ...packageBuild,
  entry: Object.fromEntries(workers.map((file) => [basename(file, ".js"), file])),
  outExtension: () => ({ js: ".mjs" }),
  silent: true,
  noExternal: [/./],
  esbuildPlugins: [thirdPartyNotices({ alsoFrom: builds })],
  esbuildOptions(options) {
    // Some dependencies' `main` is UMD, whose requires a bundler cannot follow.
    options.mainFields = ["module", "main"];
  },
  banner: {
    // Bundled CommonJS dependencies call `require` for Node's own modules.
    js: 'import { createRequire as kitRequire } from "node:module"; const require = kitRequire(import.meta.url);',
  },
  async onSuccess() {
    for (const folder of assets) cpSync(folder, "dist/assets", { recursive: true });
    // Node starts its loader of ES modules only if it must, and that takes a quarter as long as Node itself.
    writeFileSync("dist/package.json", '{ "type": "commonjs" }\n');
    writeFileSync("dist/assets/package.json", '{ "type": "module" }\n');
    for (const name of workers.map((file) => basename(file, ".js")))
      writeFileSync(`dist/${name}.js`, `import("./${name}.mjs");\n`);
    writeFileSync("dist/parse-worker.js", 'require("./parse-worker.cjs");\n');
    const define = {
      "process.env.AMK_BUNDLED_VERSIONS": JSON.stringify(JSON.stringify(Object.fromEntries(versions))),
    };
    const options = {
      sources: "packages/cli/src",
      outdir: "dist",
      addOns: ADD_ONS,
      apart: { languages: "packages/core/dist/language-data.js" },
      define,
      plugins: [thirdPartyNotices({ alsoFrom: ["dist"] })],
    };
    await Promise.all([
      buildQuickStart("hook", options),
      buildQuickStart("command", options),
      buildQuickStart("parse-worker", options),
      buildKitEntry(options),
    ]);
  },
});
