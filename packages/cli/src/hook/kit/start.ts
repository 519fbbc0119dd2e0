// The kit's `hook.cjs`. Loading the hook as ES modules took longer than running it, so the kit holds it a second
// time as CommonJS chunks, which this loads with their compiled code from earlier runs.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Script } from "node:vm";
import { compiledHooksFolder } from "../../hook-cache.js";
import type * as hook from "../run.js";
import { TRIAL_VARIABLE } from "../trial.js";
import { readCodeCache, writeCodeCache } from "./code-cache.js";

/** The file that `run.ts` became. Its name holds a digest of all the chunks, so no other build shares the cache. */
declare const HOOK_CHUNK: string;

const cacheFile = join(compiledHooksFolder(), `${HOOK_CHUNK}-${process.version}-${process.arch}`);
const cache = readCodeCache(cacheFile);
const chunks = new Map<string, { script: Script; exports: object }>();

function load(id: string) {
  // The same object, without the source-map and ES module machinery that asking for it loads.
  if (id === "node:module") return module.constructor;
  if (!id.startsWith("./")) return require(id);
  const known = chunks.get(id);
  if (known) return known.exports;

  const filename = join(__dirname, id);
  const source = `(function (module, require, __filename) {${readFileSync(filename, "utf8")}\n})`;
  const chunk = { script: new Script(source, { filename, cachedData: cache.code.get(id) }), exports: {} };
  chunks.set(id, chunk);
  chunk.script.runInThisContext()(chunk, load, filename);
  return chunk.exports;
}

function keepCompiledCode(run: string): void {
  const isCurrent = [...chunks].every(([id, { script }]) => cache.code.has(id) && !script.cachedDataRejected);
  if ((isCurrent && cache.runs.includes(run)) || process.env[TRIAL_VARIABLE]) return;
  for (const [id, { script }] of chunks) cache.code.set(id, script.createCachedData());
  writeCodeCache(cacheFile, { runs: [...new Set([...cache.runs, run])], code: cache.code });
}

const { runHook }: typeof hook = load(`./${HOOK_CHUNK}`);
void runHook(process.argv.slice(3), (response) =>
  keepCompiledCode(`${response.name} ${response.text !== ""}`),
);
