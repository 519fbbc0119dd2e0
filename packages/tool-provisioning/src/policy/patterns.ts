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

  const names = wildcard(isPypi ? pypiName(name) : name);
  const versions = wildcard(wanted);
  return {
    text,
    matches: (release) =>
      release.ecosystem === ecosystem &&
      names.test(release.name) &&
      spellingsOf(release.ecosystem, release.version).some((each) => versions.test(each)),
  };
}

function wildcard(pattern: string): RegExp {
  return new RegExp(`^${pattern.replace(/[.+]/g, "\\$&").replace(/\*+/g, ".*")}$`, "is");
}
