// The language of a file whose name does not settle it: a script without an extension, or a shared extension.
import { closeSync, constants, openSync, readSync } from "node:fs";
import { join } from "node:path";
import { LANGUAGES, extensionOf, languageOf, type Language } from "./catalog.js";

/** This leaves room for a licence and a list of imports. */
const OPENING_BYTES = 16_384;

/** `python` in `#!/usr/bin/python3.12` and in `#!/usr/bin/env -S A=1 python -u`. */
const SHEBANG = /^\uFEFF?#! ?\S*\/(?:env +(?:(?:-\S+|\w+=\S*) +)*)?([A-Za-z-]+)[\d.]*\s/;
const CLAIMANTS = new Map(
  LANGUAGES.flatMap((language) => language.claims?.extensions.map((each) => [each, language] as const) ?? []),
);

export function mayBeSource(path: string): boolean {
  return languageOf(path) !== undefined || extensionOf(path) === "" || CLAIMANTS.has(extensionOf(path));
}

/** Looks at `text`, or else into the file, only if the path leaves a doubt. */
export function identify(root: string, path: string, text?: string): Language | undefined {
  const named = languageOf(path);
  const claimant = CLAIMANTS.get(extensionOf(path));
  if (!claimant && (named || !mayBeSource(path))) return named;

  const opening = text?.slice(0, OPENING_BYTES) ?? openingOf(join(root, path));
  if (claimant) return claimant.claims?.matches(opening, path) ? claimant : named;
  const interpreter = SHEBANG.exec(opening)?.[1] ?? "";
  return LANGUAGES.find(({ interpreters }) => interpreters?.includes(interpreter));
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
