import { writeFileSync } from "node:fs";
import { basename, resolve } from "node:path";
import { withPlainExports } from "../../../build/plain-exports.mjs";
import { build, transform, type BuildOptions } from "esbuild";

const ENTRY_POINTS = {
  hook: "hook/run.ts",
  command: "main.ts",
  "parse-worker": "../../codebase-memory/dist/parse-worker.js",
};

const bundled = {
  bundle: true,
  platform: "node",
  target: "node20",
  logLevel: "error",
  // Some dependencies' `main` is UMD, whose requires a bundler cannot follow.
  mainFields: ["module", "main"],
  // Otherwise such a pattern becomes a call, which stays in the bundle although nothing uses it.
  supported: { "regexp-unicode-property-escapes": true },
} satisfies BuildOptions;

interface Options extends Pick<BuildOptions, "define" | "plugins" | "packages"> {
  /** The CLI's `src` folder. */
  sources: string;
  outdir: string;
  /** Packages that may lie beside the build, and that Node imports as ES modules. */
  addOns: string[];
  /** Large modules that few runs use. Each gets a chunk of its own. */
  apart?: Record<string, string>;
}

/** Adds a script such as `hook.cjs` to a build, with its chunks. `src/start/loader.ts` says why. */
export async function buildQuickStart(
  name: keyof typeof ENTRY_POINTS,
  { sources, addOns, apart, ...options }: Options,
): Promise<void> {
  // esbuild splits only ES modules, so each chunk is turned into CommonJS afterwards.
  const { outputFiles } = await build({
    ...bundled,
    ...options,
    external: addOns,
    entryPoints: { run: `${sources}/${ENTRY_POINTS[name]}`, ...apart },
    format: "esm",
    splitting: true,
    entryNames: `${name}-[name]-[hash]`,
    chunkNames: `${name}-[hash]`,
    outExtension: { ".js": ".cjs" },
    write: false,
  });
  for (const { path, text } of outputFiles) writeFileSync(path, await toCommonJs(text, addOns));

  const first = outputFiles.map(({ path }) => basename(path)).find((file) => file.startsWith(`${name}-run-`));
  await build({
    ...bundled,
    entryPoints: [`${sources}/start/start-${name}.ts`],
    format: "cjs",
    outfile: `${options.outdir}/${name}.cjs`,
    // This script alone is compiled on every run, so it takes in no more of core than it needs.
    alias: { "@amk/core/project": resolve(sources, "../../core/src/project/layout.ts") },
    define: { FIRST_CHUNK: JSON.stringify(first) },
  });
}

export async function buildKitEntry({ sources, outdir }: Options): Promise<void> {
  await build({
    ...bundled,
    entryPoints: [`${sources}/start/start-kit.ts`],
    format: "cjs",
    outfile: `${outdir}/amk.js`,
  });
}

async function toCommonJs(chunk: string, addOns: readonly string[]): Promise<string> {
  const ownUrl = 'const chunkUrl = require("node:url").pathToFileURL(__filename).href;';
  // A package beside amk, whether amk names it or the user does, may be absent, or only an ES module.
  const source = chunk
    .replaceAll("import(`", "importPackage(`")
    // tree-sitter imports this in a scope whose own `require` has no value yet.
    .replaceAll('await import("module")', 'process.getBuiltinModule("node:module")')
    .replace(/\bimport\("(@amk\/[\w-]+)([\w/-]*)"\)/g, (_call, name: string, subpath: string) => {
      return `importPackage("${name}${subpath}", ${!addOns.includes(name)})`;
    });
  const { code } = await transform(withPlainExports(source), {
    format: "cjs",
    supported: { "dynamic-import": false },
    define: { "import.meta.url": "chunkUrl" },
    // Tools that guess a file's format need this sign of CommonJS, or go by a message with the word "import" in it.
    banner: `"use strict"; module.exports = {};${chunk.includes("import.meta.url") ? ownUrl : ""}`,
    minifyWhitespace: true,
    lineLimit: 200,
  });
  return code;
}
