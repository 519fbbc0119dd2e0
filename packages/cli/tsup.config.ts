import { defineConfig } from "tsup";
import { packageBuild } from "../../tsup.base.js";

export default defineConfig({ ...packageBuild, entry: ["src/amk.ts"], publicDir: true });
