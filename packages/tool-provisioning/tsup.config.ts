import { defineConfig } from "tsup";
import { packageBuild, withBundled } from "../../tsup.base.js";

export default defineConfig({
  ...packageBuild,
  ...withBundled("cross-spawn", "https-proxy-agent"),
  esbuildOptions(options) {
    options.alias = { "supports-color": "./build/no-colour.ts" };
  },
  entry: ["src/index.ts", "src/skill.ts"],
});
