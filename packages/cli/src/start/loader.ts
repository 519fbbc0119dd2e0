// Finding, reading and compiling a hundred modules takes longer than most commands do. This loads CommonJS modules as
// Node would, and keeps those of each kind of run as a few scripts with their compiled code.
import { readFileSync } from "node:fs";
import { dirname, join, sep } from "node:path";
import { Script } from "node:vm";
import { compiledCodeFolder } from "../compiled-code.js";
import { hash } from "../hash.js";
import { builtin } from "./builtins.js";
import { readCodeCache, writeCodeCache, type Bundle, type CodeCache } from "./code-cache.js";
import { stampOf } from "./stamps.js";

type Factory = (...parameters: unknown[]) => void;

const PARAMETERS = "exports, require, module, __filename, __dirname, importPackage";
/** It needs no decoding. */
const ENCODING = "utf16le";
/** A bundler has named it after its content. */
const CHUNK = /-[A-Z\d]{8}\.cjs$/;

const asFunction = (file: string) => `(function (${PARAMETERS}) {${readFileSync(file, "utf8")}\n})`;

/** The modules of one kind of run. */
class Stage {
  readonly #file: string;
  readonly #cache: CodeCache;
  readonly #bundleOf = new Map<string, Bundle>();
  readonly #compiled = new Map<Bundle, { script: Script; factories: Factory[] }>();
  /** The modules that the cache lacked. */
  #added: string[] = [];
  #hasNewNames = false;

  constructor(kind: string) {
    // Named after the place of this amk and not its build, so that an update replaces the file.
    this.#file = join(compiledCodeFolder(), `${kind}-${hash(__filename)}-${process.version}-${process.arch}`);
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
    const { resolve } = process.getBuiltinModule("node:module").createRequire(from);
    const file = resolve(name);
    const [packageName] = /^(?:@[^/]+\/)?\w[^/:]*(?=\/|$)/.exec(name) ?? [];
    // The answer holds until the package changes, or a nearer folder gets one of that name.
    for (const folder of (packageName && resolve.paths(name)) || [])
      if (this.#stamp(join(folder, packageName ?? "", "package.json"))) break;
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
      this.#added.push(file);
      return factory;
    } catch {
      return undefined;
    }
  }

  #compile(bundle: Bundle): Factory[] {
    let compiled = this.#compiled.get(bundle);
    if (!compiled) {
      if (bundle.code.length === 0)
        bundle.source = Buffer.from(`[${bundle.files.map(asFunction).join(",\n")}]`, ENCODING);
      const cachedData = bundle.code.length > 0 ? bundle.code : undefined;
      const script = new Script(bundle.source.toString(ENCODING), { filename: this.#file, cachedData });
      this.#compiled.set(bundle, (compiled = { script, factories: script.runInThisContext() }));
    }
    return compiled.factories;
  }

  keep(run: string): void {
    const cache = this.#cache;
    // Yarn finds modules in a table of its own, whose changes no stamp here would show.
    if (process.versions.pnp) return;
    const lacksCode = [...this.#compiled.values()].some(({ script }) => script.cachedDataRejected !== false);
    if (!lacksCode && !this.#hasNewNames && this.#added.length === 0 && cache.runs.includes(run)) return;

    for (const [bundle, { script }] of this.#compiled) bundle.code = script.createCachedData();
    if (this.#added.length > 0)
      cache.bundles.push({ files: this.#added, source: Buffer.alloc(0), code: Buffer.alloc(0) });
    this.#added = [];
    this.#hasNewNames = false;
    cache.runs = [...new Set([...cache.runs, run])];
    try {
      writeCodeCache(this.#file, cache);
    } catch {
      // A sandbox may forbid writing there, which only makes the next start slower.
    }
  }
}

export class Loader {
  readonly #modules = new Map<string, { exports: unknown }>();
  readonly #stages: Stage[] = [];
  #stage: Stage;

  /** `kind` is part of a file's name. */
  constructor(kind: string) {
    this.#stages.push((this.#stage = new Stage(kind)));
    // Core asks for this when it loads the SQLite fallback, which bundlers must not see.
    Reflect.set(globalThis, Symbol.for("amk.require"), (name: string, from: string) =>
      this.require(name, from),
    );
  }

  /** What is loaded from now on belongs to a narrower kind of run, and is cached apart. */
  narrow(kind: string): void {
    this.#stages.push((this.#stage = new Stage(kind)));
  }

  require(name: string, from: string) {
    if (!name.startsWith(".")) {
      const known = builtin(name);
      if (known) return known;
    }
    return this.#load(this.#stage.resolve(name, from));
  }

  #load(file: string) {
    const known = this.#modules.get(file);
    if (known) return known.exports;
    const factory = this.#stage.factoryOf(file);
    if (!factory) return require(file);

    const loaded = { exports: {} };
    this.#modules.set(file, loaded);
    const own = (name: string) => this.require(name, file);
    const importPackage = (name: string, hasTwin = false) => this.#import(name, file, hasTwin);
    try {
      factory.call(loaded.exports, loaded.exports, own, loaded, file, dirname(file), importPackage);
    } catch (error) {
      this.#modules.delete(file);
      throw error;
    }
    return loaded.exports;
  }

  /** Takes a package's CommonJS twin if it has one. Otherwise Node imports it, or says why it cannot. */
  async #import(name: string, from: string, hasTwin: boolean): Promise<unknown> {
    try {
      if (hasTwin && this.#stage.resolve(name, from).endsWith(".cjs")) return this.require(name, from);
    } catch {
      // The import meets the same fault, and gives the error that callers know.
    }
    return import(name);
  }

  /** `run` names what this run did. One that did something new adds the functions that it called to the cache. */
  keep(run: string): void {
    for (const stage of this.#stages) stage.keep(`${run} ${this.#modules.size}`);
  }
}
