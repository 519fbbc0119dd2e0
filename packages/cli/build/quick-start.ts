import { writeFileSync } from "node:fs";
import { basename } from "node:path";
import { build, transform, type BuildOptions } from "esbuild";

const SOURCES = "packages/cli/src";
const ENTRY_POINTS = { hook: "hook/run.ts", command: "main.ts" };

const bundled = {
  bundle: true,
  platform: "node",
  target: "node20",
  logLevel: "error",
  // Some dependencies' `main` is UMD, whose requires a bundler cannot follow.
  mainFields: ["module", "main"],
} satisfies BuildOptions;

type KitOptions = Pick<BuildOptions, "define" | "plugins"> & { outdir: string; external: string[] };

/** Adds `hook.cjs` or `command.cjs` to the kit, with its chunks. `src/kit/load-chunks.ts` says why. */
export async function buildQuickStart(name: keyof typeof ENTRY_POINTS, options: KitOptions): Promise<void> {
  // esbuild splits only ES modules, so each chunk is turned into CommonJS afterwards.
  const { outputFiles } = await build({
    ...bundled,
    ...options,
    entryPoints: [`${SOURCES}/${ENTRY_POINTS[name]}`],
    format: "esm",
    splitting: true,
    entryNames: `${name}-run-[hash]`,
    chunkNames: `${name}-[hash]`,
    outExtension: { ".js": ".cjs" },
    write: false,
  });
  for (const { path, text } of outputFiles) writeFileSync(path, await toCommonJs(text, options.external));

  const first = outputFiles.map(({ path }) => basename(path)).find((file) => file.startsWith(`${name}-run-`));
  await build({
    ...bundled,
    entryPoints: [`${SOURCES}/kit/start-${name}.ts`],
    format: "cjs",
    outfile: `${options.outdir}/${name}.cjs`,
    define: { FIRST_CHUNK: JSON.stringify(first) },
  });
}

async function toCommonJs(chunk: string, external: readonly string[]): Promise<string> {
  const ownUrl = 'const chunkUrl = require("node:url").pathToFileURL(__filename).href;';
  // A package beside the kit, whether amk names it or the user does, is an ES module, which not every version of Node can require.
  const source = external.reduce(
    (text, name) => text.replaceAll(`import("${name}`, `importPackage("${name}`),
    chunk.replaceAll("import(`", "importPackage(`"),
  );
  const { code } = await transform(source, {
    format: "cjs",
    supported: { "dynamic-import": false },
    define: { "import.meta.url": "chunkUrl" },
    banner: `"use strict";${chunk.includes("import.meta.url") ? ownUrl : ""}`,
  });
  return code;
}
