import type { Ecosystem } from "../package-spec.js";

const PEP_440 =
  /^v?(?:(\d+)!)?(\d+(?:\.\d+)*)(?:[._-]?(alpha|a|beta|b|preview|pre|rc|c)[._-]?(\d*))?(?:-(\d+)|[._-]?(?:post|rev|r)[._-]?(\d*))?(?:[._-]?dev[._-]?(\d*))?(\+.*)?$/;
const PHASES: Record<string, string> = { alpha: "a", beta: "b", c: "rc", pre: "rc", preview: "rc" };
const MOST_PARTS = 4;

/** The ways to write `version` that its package manager takes for the same one, so that no spelling slips past a list. */
export function spellingsOf(ecosystem: Ecosystem, version: string): string[] {
  const given = version.toLowerCase();
  // A build's label, after the plus, makes no other release.
  const released = given.replace(/^v|\+.*/g, "");
  return [given, released, ...(ecosystem === "pypi" ? pep440Spellings(released) : [])];
}

/** In normal form, with and without last zeros: 1.2, 1.2.0 and 1.2.0.0. */
export function pep440Spellings(version: string): string[] {
  const [, epoch = "0", release, phase, pre, barePost, post = barePost, dev, label = ""] =
    PEP_440.exec(version) ?? [];
  if (!release) return [];
  const start = Number(epoch) > 0 ? `${Number(epoch)}!` : "";
  const end = [
    phase === undefined ? "" : `${PHASES[phase] ?? phase}${Number(pre)}`,
    post === undefined ? "" : `.post${Number(post)}`,
    dev === undefined ? "" : `.dev${Number(dev)}`,
    label,
  ].join("");

  const shortest = release
    .split(".")
    .map(Number)
    .join(".")
    .replace(/(\.0)+$/, "");
  return Array.from({ length: MOST_PARTS }, (_, zeros) => start + shortest + ".0".repeat(zeros) + end);
}
