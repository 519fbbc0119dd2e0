import type { CodeGraph, LocatedSymbol } from "../services/code-graph.js";
import { digest } from "../sha256.js";
import type { Checkout } from "./checkout.js";

// A symbol's stamp is its fingerprint, `VERSION:DIGEST`, or one for each of its definitions, joined by "+".
// The stamp of files is `text:DIGEST`, then "+" and a fingerprint of their syntax where the graph could take one.

const TEXT = "text:";

/** Parsing more than this would make a stamp slow to take and to check. */
const MAX_PARSED_FILES = 300;

export function symbolStamp(definitions: readonly LocatedSymbol[]): string {
  return definitions.map(({ fingerprint }) => fingerprint).join("+");
}

export function isFileStamp(stamp: string): boolean {
  return stamp.startsWith(TEXT);
}

export function stampParts(stamp: string): string[] {
  return stamp.split("+");
}

export function areComparable(one: string, other: string): boolean {
  return one.split(":", 1)[0] === other.split(":", 1)[0];
}

/** Undefined if any of the files cannot be read. */
export function textStamp(checkout: Checkout, files: readonly string[]): string | undefined {
  const digests = files.map((path) => checkout.digestOf(path));
  return digests.includes(undefined) ? undefined : TEXT + combine(files, digests);
}

/** amk 1.0.0 could not parse these, so they count by their text in the stamps that it took. */
const FORMERLY_TEXT =
  /\.(astro|cshtml|ctp|cuh?|engine|hip|html|inc|install|ipynb|module|php\d|prisma|profile|razor|theme)$/i;

/**
 * Fingerprints for each set of files, in which a file that the graph cannot parse counts by its text. `current` is the
 * one to store, and `former` is the one that amk 1.0.0 stored for the same code.
 */
export async function syntaxStamps(
  checkout: Checkout,
  graph: CodeGraph | undefined,
  sets: readonly (readonly string[])[],
): Promise<{ current?: string; former?: string }[]> {
  const paths = [...new Set(sets.filter((files) => files.length <= MAX_PARSED_FILES).flat())];
  const found = graph && paths.length > 0 ? await graph.fingerprintFiles(paths) : [];
  const fingerprints = new Map(paths.map((path, at) => [path, found[at]]));

  return sets.map((files) => {
    const version = files.map((path) => fingerprints.get(path)?.split(":", 1)[0]).find(Boolean);
    if (version === undefined || files.length > MAX_PARSED_FILES) return {};
    const current = files.map((path) => fingerprints.get(path) ?? checkout.digestOf(path));
    const former = files.map((path, at) =>
      FORMERLY_TEXT.test(path) ? checkout.digestOf(path) : current[at],
    );
    const stampOf = (digests: typeof current) => `${version}:${combine(files, digests)}`;
    return { current: stampOf(current), former: stampOf(former) };
  });
}

/** A lone file's name is left out, so that it can be recognised after a move. */
function combine(files: readonly string[], digests: readonly (string | undefined)[]): string {
  const names = files.length === 1 ? [] : files.map((path) => path.normalize("NFC"));
  return digest(JSON.stringify([names, digests]));
}
