import { pypiName, type Release } from "../package-spec.js";
import { pep440Spellings, spellingsOf } from "./versions.js";

/** A purl in which `*` stands for any text. Without a version it matches every version. */
export interface Pattern {
  text: string;
  matches(release: Release): boolean;
}

export const PATTERN_FORMS = "a purl such as pkg:npm/left-pad, pkg:npm/@scope/* or pkg:pypi/requests@2.*";

const PURL = /^pkg:(npm|pypi)\/((?:@[\w.*~-]+\/)?[\w.*~-]+)(?:@([\d*][\w.*!+-]*))?$/;

export function parsePattern(text: string): Pattern | undefined {
  const decoded = text.toLowerCase().replaceAll("%40", "@").replaceAll("%2b", "+").replaceAll("%21", "!");
  const [, ecosystem, name, version = "*"] = PURL.exec(decoded) ?? [];
  if (!name) return undefined;
  const isPypi = ecosystem === "pypi";
  // Taken as they stand, a range such as `1.x` or a scope on PyPI would match nothing, and say nothing.
  if (/^[\d.*]*\.x\b/.test(version) || (isPypi && name.startsWith("@"))) return undefined;
  const exact = isPypi ? pep440Spellings(version)[0] : /^\d+\.\d+\.\d.*/.exec(version)?.[0];
  const wanted = version.includes("*") ? version : exact;
  if (wanted === undefined) return undefined;

  const fitsName = wildcard(isPypi ? pypiName(name) : name);
  const fitsVersion = wildcard(wanted);
  return {
    text,
    matches: (release) =>
      release.ecosystem === ecosystem &&
      fitsName(release.name) &&
      spellingsOf(release.ecosystem, release.version).some(fitsVersion),
  };
}

/** Takes each piece at its first place. A regular expression would try every place, for each `*` in turn. */
function wildcard(pattern: string): (text: string) => boolean {
  const [first = "", ...middle] = pattern.toLowerCase().split("*");
  const last = middle.pop();
  return (text) => {
    const lower = text.toLowerCase();
    if (last === undefined) return lower === first;
    let from = first.length;
    for (const piece of middle) {
      const at = lower.indexOf(piece, from);
      if (at < 0) return false;
      from = at + piece.length;
    }
    return lower.startsWith(first) && lower.slice(from).endsWith(last);
  };
}
