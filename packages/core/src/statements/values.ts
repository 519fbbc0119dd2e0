import { groupsOf, isExclusive } from "./alternatives.js";
import { isSpecific } from "./statement.js";

const NUMBER =
  /^[$€£v]?\d|^(?:one|two|three|four|five|six|seven|eight|nine|ten|twelve|fifteen|twenty|thirty|once|twice)$/i;

/** Sorts of value, of which a subject has one at a time. The first that fits counts. */
const SORTS: [sort: string, pattern: RegExp][] = [
  ["time of day", /\b\d\d?:\d\d\b|\b\d\d? ?[ap]m\b|\b(?:noon|midnight)\b/i],
  ["frequency", /^every\b|\b(?:hour|dai|night|week|fortnight|month|quarter|year)ly\b/i],
  ["day", /\b(?:mon|tues|wednes|thurs|fri|satur|sun)days?\b/i],
  ["period", /(?:\b|\d)(?:ms|s|h|seconds?|minutes?|hours?|days?|weeks?|months?|years?)$/i],
  ["month", /^(?:January|February|March|April|May|June|July|August|September|October|November|December)\b/],
  ["size", /(?:\b|\d)[kmgt]i?b\b/i],
  ["path", /(?:^| )[\w.~-]*\/[\w./-]*/],
];

function sortOf(value: readonly string[]): string {
  const text = value.join(" ");
  const [sort] = SORTS.find(([, pattern]) => pattern.test(text)) ?? [];
  if (sort) return sort;
  const number = value.findIndex((word) => NUMBER.test(word));
  // In "Node 22" the number is a version.
  if (number >= 0 && !value.slice(0, number).some(isSpecific))
    return `number of ${value[number + 1]?.replace(/s$/, "") ?? ""}`;
  return value.some(isSpecific) ? "name" : "word";
}

export type Relation =
  /** Products for the same job. */
  | "rivals"
  /** Products for different jobs. */
  | "products"
  /** Quantities, times or paths of one sort. */
  | "amounts"
  /** Two names, of which amk does not know both. */
  | "names"
  /** One at least is ordinary words. */
  | "words"
  /** Of different sorts, such as a day and a name. */
  | "apart";

export function relate(a: readonly string[], b: readonly string[]): Relation {
  const [groups, others] = [groupsOf(a), groupsOf(b)];
  if (groups.length > 0 && others.length > 0) {
    const shared = groups.filter((group) => others.includes(group));
    return shared.length === 0 ? "products" : shared.some(isExclusive) ? "rivals" : "names";
  }
  const sorts = [sortOf(a), sortOf(b)];
  if (sorts.every((sort) => sort === "name")) return "names";
  if (sorts.every((sort) => sort === "name" || sort === "word")) return "words";
  // A schedule may be given in any of these ways, but only a frequency stands for the others.
  const isSchedule =
    sorts.includes("frequency") && sorts.every((sort) => /^(?:frequency|day|time of day)$/.test(sort));
  return sorts[0] === sorts[1] || isSchedule ? "amounts" : "apart";
}

/** Each name that is followed by a version, as in "Node 22". */
export function versionsIn(words: readonly string[]): Map<string, string> {
  const pairs = words.flatMap((word, index): [string, string][] => {
    const next = words[index + 1] ?? "";
    return /^\p{Lu}/u.test(word) && /^v?\d[\d.]*$/.test(next) ? [[word.toLowerCase(), next]] : [];
  });
  return new Map(pairs);
}
