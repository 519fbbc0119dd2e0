// Finding, reading and compiling a hundred modules takes longer than most commands do. This loads CommonJS modules as
// Node would, and keeps those of each kind of run as a few scripts with their compiled code.
import { existsSync } from "node:fs";
import { dirname } from "node:path";
import { builtin } from "./builtins.js";
import { lazily } from "./lazy.js";
import { CHUNK, lookUpFolders, Stage } from "./stage.js";

/** A package that only some runs call, and whose exports amk reads by name. */
const SELDOM_USED = ["@valibot/to-json-schema", "chardet", "smol-toml"];

export class Loader {
  readonly #modules = new Map<string, { exports: unknown }>();
  readonly #stages: Stage[] = [];
  #stage: Stage;

  readonly #isLazy: boolean;

  /** `kind` is part of a file's name. With `isLazy`, a chunk is loaded only when one of its exports is read. */
  constructor(kind: string, { isLazy = false } = {}) {
    this.#isLazy = isLazy;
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
    // Later calls are dynamic imports, which list what they get.
    let isStarting = true;
    const own = (name: string) =>
      isStarting && this.#isLazy && (CHUNK.test(name) || SELDOM_USED.includes(name))
        ? lazily(() => this.require(name, file))
        : this.require(name, file);
    const importPackage = (name: string, hasTwin = false) => this.#import(name, file, hasTwin);
    try {
      factory.call(loaded.exports, loaded.exports, own, loaded, file, dirname(file), importPackage);
    } catch (error) {
      this.#modules.delete(file);
      throw error;
    } finally {
      isStarting = false;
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
    assertInstalled(name, from);
    return import(name);
  }

  /** `run` names what this run did. One that did something new adds the functions that it called to the cache. */
  keep(run: string): void {
    for (const stage of this.#stages) stage.keep(`${run} ${this.#modules.size}`);
  }
}

/** Fails as `import` would. Most users lack the add-ons, and Node would start its loader of ES modules to say so. */
function assertInstalled(name: string, from: string): void {
  const folders = lookUpFolders(name, from);
  if (process.versions.pnp || folders.length === 0 || folders.some((folder) => existsSync(folder))) return;
  const packageName = name.split("/", name.startsWith("@") ? 2 : 1).join("/");
  const message = `Cannot find package '${packageName}' imported from ${from}`;
  throw Object.assign(new Error(message), { code: "ERR_MODULE_NOT_FOUND" });
}
