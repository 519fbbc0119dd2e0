import type { Mock } from "../descriptor.js";

const MOCK = /^(?:vi|jest)\.mock\(\s*(?:import\()?["']([^"'\n]+)["']/gm;
const KEEPS_ORIGINAL =
  /\b(importActual|importOriginal|requireActual|unmock|doUnmock|spy:\s*true)\b|\.mock\([^,]*,\s*async\s*\(?\w/;

/** Vitest and Jest move these calls to the top of the file. */
export function mocksIn(text: string): Mock[] {
  if (KEEPS_ORIGINAL.test(text)) return [];
  return [...text.matchAll(MOCK)].flatMap(([, specifier = ""]) => {
    // Any other specifier may be a dependency that has the name of a file.
    const module = /^(?:[@~#]\/)(.+)|^(\.\.?\/.+|src\/.+)/.exec(specifier)?.slice(1).find(Boolean);
    return module === undefined ? [] : { offset: 0, module: module.replace(/\.[cm]?[jt]sx?$/, "") };
  });
}
