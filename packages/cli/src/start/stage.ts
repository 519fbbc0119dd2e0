import { readFileSync } from "node:fs";
import { dirname, join, sep } from "node:path";
import { Script } from "node:vm";
import { cacheFileOf } from "./cache-folder.js";
import { readCodeCache, writeCodeCache, type Bundle, type CodeCache } from "./code-cache.js";
import { stampOf } from "./stamps.js";

type Factory = (...parameters: unknown[]) => void;

const PARAMETERS = "exports, require, module, __filename, __dirname, importPackage";
/** A module without such a character takes half the memory, so those with one are bundled apart. */
const WIDE = /[^\x20-\x7e\t-\r]/;
/** Writing the cache takes as long as a hook, and after this many kinds of run it has nearly all that they call. */
const MAX_RUNS = 6;
/** A bundler has named it after its content. */
export const CHUNK = /-[A-Z\d]{8}\.cjs$/;

const asFunction = (file: string) => `(function (${PARAMETERS}) {${readFileSync(file, "utf8")}\n})`;

const requireFrom = (file: string) => process.getBuiltinModule("node:module").createRequire(file);

/** Where Node looks for the package that `name` is in, nearest first. There are none for a path. */
export function lookUpFolders(name: string, from: string): string[] {
  const [packageName] = /^(?:@[^/]+\/)?\w[^/:]*(?=\/|$)/.exec(name) ?? [];
  if (packageName === undefined) return [];
  return (requireFrom(from).resolve.paths(name) ?? []).map((folder) => join(folder, packageName));
}

/** The modules of one kind of run. */
export class Stage {
  readonly #file: string | undefined;
  readonly #cache: CodeCache;
  readonly #bundleOf = new Map<string, Bundle>();
  readonly #compiled = new Map<Bundle, { script: Script; factories: Factory[] }>();
  /** The modules that the cache lacked. */
  #added: Record<Bundle["encoding"], string[]> = { latin1: [], utf16le: [] };
  #hasNewNames = false;

  constructor(kind: string) {
    this.#file = cacheFileOf(kind, __filename);
    this.#cache = readCodeCache(this.#file, __filename);
    for (const bundle of this.#cache.bundles)
      for (const file of bundle.files) this.#bundleOf.set(file, bundle);
  }

  /** The file that `name` stands for in the module `from`. */
  resolve(name: string, from: string): string {
    if (name.startsWith("./") && name.endsWith(".cjs")) return dirname(from) + sep + name.slice(2);
    return (this.#cache.resolved[`${dirname(from)}\n${name}`] ??= this.#askNode(name, from));
  }

  #askNode(name: string, from: string): string {
    const file = requireFrom(from).resolve(name);
    // The answer holds until the package changes, or a nearer folder gets one of that name.
    for (const folder of lookUpFolders(name, from)) if (this.#stamp(join(folder, "package.json"))) break;
    this.#stamp(file);
    this.#hasNewNames = true;
    return file;
  }

  #stamp(path: string): string {
    return (this.#cache.stamps[path] ??= stampOf(path));
  }

  /** `undefined` if the file is not CommonJS. */
  factoryOf(file: string): Factory | undefined {
    const bundle = this.#bundleOf.get(file);
    if (bundle) return this.#compile(bundle)[bundle.files.indexOf(file)];
    if (!/\.c?js$/.test(file)) return undefined;

    if (!CHUNK.test(file)) this.#stamp(file);
    const source = asFunction(file);
    try {
      const factory: Factory = new Script(source, { filename: file }).runInThisContext();
      this.#added[WIDE.test(source) ? "utf16le" : "latin1"].push(file);
      return factory;
    } catch {
      return undefined;
    }
  }

  #compile(bundle: Bundle): Factory[] {
    let compiled = this.#compiled.get(bundle);
    if (!compiled) {
      if (bundle.code.length === 0)
        bundle.source = Buffer.from(`[${bundle.files.map(asFunction).join(",\n")}]`, bundle.encoding);
      const cachedData = bundle.code.length > 0 ? bundle.code : undefined;
      const script = new Script(bundle.source.toString(bundle.encoding), {
        filename: this.#file,
        cachedData,
      });
      this.#compiled.set(bundle, (compiled = { script, factories: script.runInThisContext() }));
    }
    return compiled.factories;
  }

  keep(run: string): void {
    const cache = this.#cache;
    // Yarn finds modules in a table of its own, whose changes no stamp here would show.
    if (process.versions.pnp || this.#file === undefined) return;
    const added = (["latin1", "utf16le"] as const)
      .map((encoding) => ({
        files: this.#added[encoding],
        encoding,
        source: Buffer.alloc(0),
        code: Buffer.alloc(0),
      }))
      .filter(({ files }) => files.length > 0);
    const isKnown = cache.runs.includes(run) || cache.runs.length >= MAX_RUNS;
    const lacksCode = [...this.#compiled.values()].some(({ script }) => script.cachedDataRejected !== false);
    if (!lacksCode && !this.#hasNewNames && added.length === 0 && isKnown) return;

    for (const [bundle, { script }] of this.#compiled) bundle.code = script.createCachedData();
    cache.bundles.push(...added);
    this.#added = { latin1: [], utf16le: [] };
    this.#hasNewNames = false;
    // A run that compiled nothing into a bundle has taught the cache nothing.
    if (this.#compiled.size > 0) cache.runs = [...new Set([...cache.runs, run])];
    try {
      writeCodeCache(this.#file, cache);
    } catch {
      // A sandbox may forbid writing there, which only makes the next start slower.
    }
  }
}
