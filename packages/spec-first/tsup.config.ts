import { defineConfig } from "tsup";
import { packageBuild, withBundled } from "../../tsup.base.js";

export default defineConfig({
  ...packageBuild,
  ...withBundled("cross-spawn"),
  entry: ["src/index.ts", "src/skill.ts", "src/hook-skill.ts"],
});
