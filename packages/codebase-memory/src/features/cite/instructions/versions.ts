// Checks claims such as "Next.js 15", "react@18.2" and "Python 3.11+".
import { MINIMUM_ONLY } from "../../../frameworks/toolchains.js";
import { folderOf, isWithin } from "../../../languages/paths.js";
import { RIGHT, wrong } from "../verdict.js";
import type { Claim } from "./claim.js";
import type { Declared, Dependencies } from "./dependencies.js";
import type { Passage } from "./passages.js";
import { stanceOn } from "./stance.js";

/** Up to three words, and then a version. */
const CLAIM =
  /(?<![\w@./-])(?<names>(?:[@.]?[A-Za-z][\w./-]* ){0,2}[@.]?[A-Za-z][\w./-]*)(?<gap>@|[*`]*(?::[*`]* | \| | \(| )[*`]*(?:version:? )?v?)(?<sign>[\^~]|>= ?|≥ ?|==)?(?<version>\d{1,3}(?:\.\d+){0,2})(?!\.?\d|[\w%/:]|-\d|,\d)(?<more>(?:\.x)?[*`]*(?:\+| or (?:later|newer|higher|above)| and (?:later|up|above)))?/g;
/** A sentence about what a version brought stays true in later ones. */
const HISTORICAL =
  /\b(?:since|before|until|after|prior to|as of|in|from|than|to|supports?|compatible with|requires?)\s+[*`]*$/i;
const COUNTED =
  /^ ?(?:times|files|tests|items|errors|seconds|ms|px|spaces|[KMG]B|-(?!alpha|beta|rc|canary|next)\w|[–-] ?\d)/i;

type Version = number[];
const parse = (text: string): Version => text.split(".").map(Number);

/** Compares as many parts as both have, up to the minor version. Few documents follow each patch. */
function compare(a: Version, b: Version): number {
  const parts = a.slice(0, Math.min(2, b.length));
  return parts.map((part, at) => part - (b[at] ?? 0)).find((difference) => difference !== 0) ?? 0;
}

/** `undefined` for a range that has no lower bound, such as `*` or `catalog:`. */
function admits(
  { version: range = "", isRuntime, name }: Declared,
  claimed: Version,
  isFloor: boolean,
): boolean | undefined {
  const answers = range.split(/\|\|?/).map((alternative) => {
    const [, sign = "", lowest] =
      /(?:^|,)\s*(\^|~[>=]?|>=?|==?)?\s*v?(\d+(?:\.\d+)*)/.exec(alternative) ?? [];
    if (lowest === undefined) return undefined;
    const floor = parse(lowest);
    const order = compare(claimed, floor);
    const isOpen = sign.startsWith(">") || (isRuntime === true && MINIMUM_ONLY.has(name));
    // "React 18+" holds for React 19, but "Node 18+" does not where the project needs Node 20.
    if (order < 0) return isFloor && !(isRuntime && (isOpen || sign === "^"));
    if (order === 0) return true;
    const [, limit] = /<\s*(\d+(?:\.\d+)*)/.exec(alternative) ?? [];
    if (isOpen) return limit === undefined || compare(claimed, parse(limit)) <= 0;
    // A lockfile may hold a later minor version than the manifest names.
    return claimed[0] === floor[0] && (sign.startsWith("^") || sign.startsWith("~"));
  });
  return answers.includes(undefined) ? undefined : answers.includes(true);
}

/** `home` is the document's folder. A nested document speaks of its own package, if that has the dependency. */
export function checkVersions(dependencies: Dependencies, passage: Passage, home: string): Claim[] {
  if (passage.block) return [];
  const text = passage.text.replace(/(?<=\d)\.x\b/g, "  ").replace(/ {2}\+/g, "+  ");
  return [...text.matchAll(CLAIM)].flatMap(({ 0: whole, index, groups = {} }) => {
    const { names = "", gap = "", sign = "", version = "", more } = groups;
    const words = names.split(" ");
    const name = words
      .map((_, at) => words.slice(at).join(" "))
      .find((each) => dependencies.called(each).length > 0);
    if (name === undefined) return [];
    const start = index + names.length - name.length;
    // An ordinary word, as in "the next 3 steps".
    const isName = /[A-Z@./_-]/.test(name) || /[@`*v|]/.test(gap) || version.includes(".");
    const written = passage.text.slice(start, index + whole.length);
    if (!isName || COUNTED.test(text.slice(index + whole.length)) || stanceOn(passage, written) === "denied")
      return [];

    const all = dependencies.called(name);
    const own = all.filter(
      ({ path }) =>
        home !== "" &&
        isWithin(folderOf(path), home) &&
        /\d/.test(all.find((each) => each.path === path)?.version ?? ""),
    );
    const earlier = text.slice(0, start);
    const isHistorical = HISTORICAL.test(earlier) && !/requires?\s+[*`]*$/i.test(earlier);
    const isFloor = more !== undefined || /[>≥]/.test(sign);
    const judged = (own.length > 0 ? own : all).flatMap((declared) => {
      const holds = admits(declared, parse(version), isFloor);
      return holds === undefined ? [] : [{ ...declared, holds }];
    });
    const [first] = judged.toSorted((a, b) => a.path.length - b.path.length);
    const claim = { citation: written.replace(/[*`(]|(?<= )\| /g, "").trim(), line: passage.at };
    if (judged.some(({ holds }) => holds)) return [{ ...claim, ...RIGHT }];
    return first && !isHistorical
      ? [{ ...claim, ...wrong(`${first.path} has ${first.name} ${first.version}`) }]
      : [];
  });
}
