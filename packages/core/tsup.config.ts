import { defineConfig } from "tsup";
import { packageBuild } from "../../tsup.base.js";
import { languageData, writeLanguageNotices } from "./build/languages.js";
import manifest from "./package.json" with { type: "json" };

// Each subpath export is the folder of that name.
const subpaths = Object.keys(manifest.exports)
  .filter((subpath) => subpath !== ".")
  .map((subpath) => subpath.slice("./".length));

export default defineConfig({
  ...packageBuild,
  esbuildPlugins: [...packageBuild.esbuildPlugins, languageData],
  onSuccess: writeLanguageNotices,
  // The first's `main` is UMD, whose requires break a user's bundle. The others are only ES modules, which the CommonJS
  // twins could not require.
  noExternal: ["jsonc-parser", "unbash", "@noble/hashes"],
  esbuildOptions(options) {
    options.mainFields = ["module", "main"];
  },
  entry: {
    index: "src/index.ts",
    ...Object.fromEntries(subpaths.map((name) => [name, `src/${name}/index.ts`])),
  },
});
