// The language of a file whose name does not settle it: a script without an extension, or a `.h` file.
import { closeSync, constants, openSync, readSync } from "node:fs";
import { join } from "node:path";
import { extensionOf, languageOf, languageWithExtension, type Language } from "./catalog.js";

/** Room for a licence and a list of imports. */
const OPENING_BYTES = 16_384;

const EXTENSION_BY_INTERPRETER = new Map(
  Object.entries({
    sh: ["sh", "bash", "dash", "ksh"],
    js: ["node", "nodejs"],
    ts: ["tsx", "ts-node", "bun", "deno"],
    py: ["python", "pypy", "uv"],
    rb: ["ruby"],
    php: ["php"],
    pl: ["perl"],
    lua: ["lua", "luajit"],
    r: ["Rscript"],
    ps1: ["pwsh"],
  }).flatMap(([extension, interpreters]) => interpreters.map((name) => [name, extension] as const)),
);

/** `python` in `#!/usr/bin/python3.12` and in `#!/usr/bin/env -S A=1 python -u`. */
const SHEBANG = /^\uFEFF?#! ?\S*\/(?:env +(?:(?:-\S+|\w+=\S*) +)*)?([A-Za-z-]+)[\d.]*\s/;
const OBJECTIVE_C = /^@(?:interface|protocol) /m;

export function mayBeSource(path: string): boolean {
  return languageOf(path) !== undefined || extensionOf(path) === "";
}

/** Looks at `text`, or else into the file, only if the path leaves a doubt. */
export function identify(root: string, path: string, text?: string): Language | undefined {
  const named = languageOf(path);
  const isHeader = extensionOf(path) === "h";
  if (!isHeader && (named || !mayBeSource(path))) return named;

  const opening = text?.slice(0, OPENING_BYTES) ?? openingOf(join(root, path));
  if (isHeader) {
    // A header that asks which language it is in serves C as well.
    const isObjectiveC = OBJECTIVE_C.test(opening) && !opening.includes("__OBJC__");
    return isObjectiveC ? languageWithExtension("m") : named;
  }
  const interpreter = SHEBANG.exec(opening)?.[1] ?? "";
  return languageWithExtension(EXTENSION_BY_INTERPRETER.get(interpreter) ?? "");
}

function openingOf(file: string): string {
  let descriptor: number | undefined;
  try {
    descriptor = openSync(file, constants.O_RDONLY | constants.O_NONBLOCK);
    const bytes = Buffer.allocUnsafe(OPENING_BYTES);
    return bytes.toString("utf8", 0, readSync(descriptor, bytes));
  } catch {
    // Its name decides. If that makes it source, parsing records why it cannot be read.
    return "";
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}
