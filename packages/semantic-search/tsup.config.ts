import { copyFileSync, mkdirSync } from "node:fs";
import { createRequire } from "node:module";
import { defineConfig } from "tsup";
import { packageBuild } from "../../tsup.base.js";

const { resolve } = createRequire(import.meta.url);

export default defineConfig({
  ...packageBuild,
  entry: ["src/index.ts", "src/skill.ts"],
  // As a dependency it is 145 MB, mostly for browsers and GPUs, and brings an install script. This takes 15 MB of it.
  noExternal: ["onnxruntime-web", "onnxruntime-common"],
  async onSuccess() {
    mkdirSync("dist/assets", { recursive: true });
    for (const name of ["ort-wasm-simd-threaded.mjs", "ort-wasm-simd-threaded.wasm"])
      copyFileSync(resolve(`onnxruntime-web/${name}`), `dist/assets/${name}`);
    copyFileSync("build/onnxruntime-LICENSE.txt", "dist/assets/onnxruntime-LICENSE.txt");
  },
});
