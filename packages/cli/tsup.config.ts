import { defineConfig } from "tsup";
import { ADD_ONS, packageBuild } from "../../tsup.base.js";
import { buildQuickStart } from "./build/quick-start.js";

export default defineConfig({
  ...packageBuild,
  entry: ["src/amk.ts"],
  publicDir: true,
  onSuccess: () =>
    buildQuickStart("hook", { sources: "src", outdir: "dist", addOns: ADD_ONS, packages: "external" }),
});
