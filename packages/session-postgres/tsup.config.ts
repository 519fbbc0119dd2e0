import { defineConfig } from "tsup";
import { packageBuild, withBundled } from "../../tsup.base.js";

export default defineConfig({
  ...packageBuild,
  ...withBundled("pg"),
  entry: ["src/index.ts"],
});
