// Bundlers rewrite `new URL("./file", import.meta.url)` and `createRequire`, or fail on them. Nothing here has either form.
import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { AmkError } from "./errors.js";

/** The running module's file, given its `import.meta.url`, which a CommonJS bundle leaves empty. */
export function moduleFile(url: string | undefined): string {
  if (url === undefined) return __filename;
  return url.startsWith("file:") ? fileURLToPath(url) : url;
}

/** A `require` that Node runs, whatever bundler or test runner has taken the caller in. */
export function nodeRequire(url: string | undefined): NodeJS.Require {
  return process.getBuiltinModule("node:module").createRequire(moduleFile(url));
}

/** Requires a package. The CLI has a quicker way to do that, and leaves it under a well-known symbol. */
export function requirePackage(name: string, url: string | undefined) {
  const quick: unknown = Reflect.get(globalThis, Symbol.for("amk.require"));
  return typeof quick === "function" ? quick(name, moduleFile(url)) : nodeRequire(url)(name);
}

/** The path of a worker or an asset that a package ships beside its code. `url` is the caller's `import.meta.url`. */
export function shippedFile(
  packageName: string,
  url: string | undefined,
  name: string,
  code = "package_incomplete",
): string {
  const path = join(dirname(moduleFile(url)), name);
  if (existsSync(path)) return path;
  throw new AmkError(code, `${packageName} cannot find its file ${path}.`, {
    hint:
      `If you bundle your program, leave the package out: --external:${packageName} for esbuild, or ` +
      `serverExternalPackages: ["${packageName}"] for Next.js. Otherwise, install it again.`,
  });
}
