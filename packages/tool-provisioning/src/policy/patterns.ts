import { pypiName, type Release } from "../package-spec.js";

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
  // `1.x` and npm's `1.2` are ranges. Taken as versions, they would match nothing, and say nothing.
  const isExact = isPypi ? !/\.x\b/.test(version) : /^\d+\.\d+\.\d/.test(version);
  if (!isExact && !version.includes("*")) return undefined;

  const names = wildcard(isPypi ? pypiName(name) : name);
  const versions = wildcard(version);
  const isVersion = (given: string) =>
    versions.test(given) || (isPypi && withoutLastZeros(given) === withoutLastZeros(version));
  return {
    text,
    matches: (release) =>
      release.ecosystem === ecosystem && names.test(release.name) && isVersion(release.version),
  };
}

function wildcard(pattern: string): RegExp {
  return new RegExp(`^${pattern.replace(/[.+]/g, "\\$&").replace(/\*+/g, ".*")}$`, "i");
}

/** To pip, 1.2 and 1.2.0 are one version. */
const withoutLastZeros = (version: string) => version.replace(/(\.0)+$/, "");
