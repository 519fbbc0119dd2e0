import { defineConfig } from "tsup";
import { packageBuild } from "../../tsup.base.js";
import { buildPage } from "./build/page.js";

export default defineConfig({
  ...packageBuild,
  entry: ["src/index.ts", "src/skill.ts"],
  onSuccess: () => buildPage("dist/assets/viewer"),
});
