import { writeFileSync } from "node:fs";
import { basename } from "node:path";
import { build, transform, type BuildOptions } from "esbuild";

const SOURCES = "packages/cli/src/hook";

const bundled = {
  bundle: true,
  platform: "node",
  target: "node20",
  logLevel: "error",
  // Some dependencies' `main` is UMD, whose requires a bundler cannot follow.
  mainFields: ["module", "main"],
} satisfies BuildOptions;

/** Adds `hook.cjs` and its chunks to the kit. `src/hook/kit/start.ts` says why. */
export async function buildQuickHook(outdir: string, external: string[]): Promise<void> {
  // esbuild splits only ES modules, so each chunk is turned into CommonJS afterwards.
  const { outputFiles } = await build({
    ...bundled,
    entryPoints: [`${SOURCES}/run.ts`],
    external,
    format: "esm",
    splitting: true,
    outdir,
    entryNames: "hook-run-[hash]",
    chunkNames: "hook-[hash]",
    outExtension: { ".js": ".cjs" },
    write: false,
  });
  for (const { path, text } of outputFiles) writeFileSync(path, await toCommonJs(text));

  const first = outputFiles.map(({ path }) => basename(path)).find((name) => name.startsWith("hook-run-"));
  await build({
    ...bundled,
    entryPoints: [`${SOURCES}/kit/start.ts`],
    format: "cjs",
    outfile: `${outdir}/hook.cjs`,
    define: { HOOK_CHUNK: JSON.stringify(first) },
  });
}

async function toCommonJs(chunk: string): Promise<string> {
  const ownUrl = 'const chunkUrl = require("node:url").pathToFileURL(__filename).href;';
  const { code } = await transform(chunk, {
    format: "cjs",
    supported: { "dynamic-import": false },
    define: { "import.meta.url": "chunkUrl" },
    banner: `"use strict";${chunk.includes("import.meta.url") ? ownUrl : ""}`,
  });
  return code;
}
