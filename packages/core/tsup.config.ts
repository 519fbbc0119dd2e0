import { defineConfig } from "tsup";
import { packageBuild } from "../../tsup.base.js";
import { languageData, writeLanguageNotices } from "./build/languages.js";
import manifest from "./package.json" with { type: "json" };

// Each subpath export is the folder of that name.
const subpaths = Object.keys(manifest.exports)
  .filter((subpath) => subpath !== ".")
  .map((subpath) => subpath.slice("./".length));

const entry = {
  index: "src/index.ts",
  ...Object.fromEntries(subpaths.map((name) => [name, `src/${name}/index.ts`])),
};

export default defineConfig({
  ...packageBuild,
  esbuildPlugins: [...packageBuild.esbuildPlugins, languageData],
  onSuccess: writeLanguageNotices,
  // The first's `main` is UMD, whose requires break a user's bundle. The others are only ES modules, which the CommonJS
  // twins could not require.
  noExternal: ["jsonc-parser", "unbash", "@noble/hashes"],
  esbuildOptions(options) {
    // As an entry point it gets a chunk of its own, which a hook loads only for text that needs it.
    options.entryPoints = { ...entry, "language-data": "./language-data.js" };
    options.mainFields = ["module", "main"];
  },
  entry,
});
