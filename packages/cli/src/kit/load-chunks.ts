// Loading amk as ES modules takes longer than most commands do, so the kit holds it as CommonJS chunks. This loads
// them with their compiled code from earlier runs.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Script } from "node:vm";
import { compiledCodeFolder } from "../compiled-code.js";
import { readCodeCache, writeCodeCache } from "./code-cache.js";

/** The file that the entry point became. Its name holds a digest of all the chunks, so no other build shares the cache. */
declare const FIRST_CHUNK: string;

const cacheFile = join(compiledCodeFolder(), `${FIRST_CHUNK}-${process.version}-${process.arch}`);
const cache = readCodeCache(cacheFile);
const chunks = new Map<string, { script: Script; exports: object }>();

function load(id: string) {
  // The same object, without the source-map and ES module machinery that asking for it loads.
  if (id === "node:module") return module.constructor;
  if (!id.startsWith("./")) return require(id);
  const known = chunks.get(id);
  if (known) return known.exports;

  const filename = join(__dirname, id);
  const source = `(function (module, require, importPackage, __filename) {${readFileSync(filename, "utf8")}\n})`;
  const chunk = { script: new Script(source, { filename, cachedData: cache.code.get(id) }), exports: {} };
  chunks.set(id, chunk);
  chunk.script.runInThisContext()(chunk, load, (name: string) => import(name), filename);
  return chunk.exports;
}

export const loadEntryPoint = () => load(`./${FIRST_CHUNK}`);

/** `run` names a kind of run, because V8 compiles only the functions that were called. */
export function keepCompiledCode(run: string): void {
  const isCurrent = [...chunks].every(([id, { script }]) => cache.code.has(id) && !script.cachedDataRejected);
  if (isCurrent && cache.runs.includes(run)) return;
  for (const [id, { script }] of chunks) cache.code.set(id, script.createCachedData());
  try {
    writeCodeCache(cacheFile, { runs: [...new Set([...cache.runs, run])], code: cache.code });
  } catch {
    // A sandbox may forbid writing there, which only makes the next start slower.
  }
}
