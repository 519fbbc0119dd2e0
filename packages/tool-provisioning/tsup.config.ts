import { defineConfig } from "tsup";
import { packageBuild, withBundled } from "../../tsup.base.js";

export default defineConfig({
  ...packageBuild,
  ...withBundled("cross-spawn", "https-proxy-agent"),
  entry: ["src/index.ts", "src/skill.ts"],
});
