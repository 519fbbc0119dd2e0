import { posix } from "node:path";
import { globMatcher } from "../files/glob.js";

/** `path` is a file, a folder or, when there is no `symbol`, a glob. */
export interface Anchor {
  path: string;
  symbol?: string;
}

const MAX_LENGTH = 1_000;
const MAX_WILDCARDS = 8;

/** A `#` that starts a name marks a private JavaScript member, and one before a slash is part of a folder's name. */
export function splitAnchor(anchor: string): Anchor {
  const [, path, symbol] = /^(.*?[^.#/])#(#?[^/]+)$/s.exec(anchor) ?? [];
  return path && symbol ? { path, symbol } : { path: anchor };
}

export function joinAnchor({ path, symbol }: Anchor): string {
  return symbol === undefined ? path : `${path}#${symbol}`;
}

/** Normalizes an anchor to forward slashes, no `./`, and no `()` after a symbol. */
export function tidyAnchor(written: string): string {
  const tidy = tidyOnce(written);
  // One change can reveal another: removing the slash of `f()/` leaves `f()`.
  return tidy === written || tidy.length > MAX_LENGTH ? tidy : tidyAnchor(tidy);
}

function tidyOnce(written: string): string {
  const { path, symbol } = splitAnchor(written.trim().replaceAll("\\", "/"));
  const tidy = posix.normalize(path).replace(/(?<=.)\/$/, "");
  return joinAnchor({ path: tidy === "." ? "**" : tidy, symbol: symbol?.trim().replace(/\(\)$/, "") });
}

/** Says why a normalized anchor cannot name anything in the project. */
export function whyUnusable(anchor: string): string | undefined {
  const { path, symbol } = splitAnchor(anchor);
  if (/^(\/|[a-z]:\/|~\/|\.\.(\/|$))/i.test(path)) return "is not a path inside the project";
  if (/(^|\/)\.git(\/|$)/i.test(path)) return "lies in git's own folder";
  if (anchor.length > MAX_LENGTH) return `is over ${MAX_LENGTH} characters long`;
  if (/\p{Cc}/u.test(anchor)) return "is not a path";
  if (symbol !== undefined && isGlob(path)) return "puts a symbol after a glob";
  if ((path.match(/\*+/g)?.length ?? 0) > MAX_WILDCARDS) return `has more than ${MAX_WILDCARDS} wildcards`;
  return undefined;
}

/** Brackets and parentheses are not special, since web frameworks name folders with them. */
export function isGlob(path: string): boolean {
  return /[*?]|^[^{]*\{[^,]*,.*\}/.test(path);
}

/** Tells whether a file is one of those that a glob, a folder or a file stands for. */
export function matcherOf(path: string): (file: string) => boolean {
  const wanted = path.normalize("NFC");
  if (!isGlob(path)) return (file) => `${file.normalize("NFC")}/`.startsWith(`${wanted}/`);
  const matches = globMatcher(
    wanted
      .replace(/[[(]/g, "\\$&")
      // `**.ts` means such files at any depth, and `{1..3}` one of those characters.
      .replace(/^\*\*(?=\.)/, "**/*")
      .replace(/\{(\w)\.\.(\w)\}/g, "[$1-$2]"),
  );
  return (file) => matches(file.normalize("NFC"));
}

/** How closely an anchor matches a place: 3 for the symbol, down to 1 for a glob, and 0 for not at all. */
export function closeness(anchor: string, place: Anchor): number {
  const { path, symbol } = splitAnchor(anchor);
  if (!matcherOf(path)(place.path)) return 0;
  if (symbol === undefined) return path.normalize("NFC") === place.path.normalize("NFC") ? 2 : 1;
  if (place.symbol === undefined) return 2;
  return symbolsOverlap(symbol, place.symbol) ? 3 : 0;
}

/** Whether two names mean the same symbol, or one that lies inside the other. Either may be written without the class around it. */
export function symbolsOverlap(one: string, other: string): boolean {
  const holds = (outer: string, inner: string) =>
    inner.startsWith(`${outer}.`) || `.${inner}`.endsWith(`.${outer}`);
  return holds(one, other) || holds(other, one);
}

/** Matches each place where a name stands as a whole word. `before` is a further condition on what precedes it. */
export function wordPattern(name: string, before = ""): RegExp {
  const literal = name.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");
  return new RegExp(`${before}(?<![\\p{L}\\p{N}_])${literal}(?![\\p{L}\\p{N}_])`, "gu");
}
