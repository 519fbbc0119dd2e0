import type { Stored } from "../store/rows.js";
import { stated } from "./keep.js";
import { replaces } from "./replaces.js";
import { isGeneral, type Subject } from "./subject.js";

export { forbids } from "./avoided.js";
export { bearingOnCommand, bearingOnFiles, bearingOnPrompt } from "./bearing.js";

/** The rules in force to which `score` gives more than zero: the highest first, and then the newest. `rules` come oldest first. */
export function chooseRules(rules: readonly Stored[], score: (subject: Subject) => number): Stored[] {
  const all = rules.map((rule) => ({ rule, ...stated(rule) }));
  return (
    all
      .map((each, at) => ({ ...each, at, score: score(each.subject) }))
      // Rules that came from two stores, or from an export, have not been compared yet.
      .filter((each) => each.score > 0 && !all.slice(each.at + 1).some((later) => replaces(later, each)))
      .sort((a, b) => b.score - a.score || b.at - a.at)
      .map(({ rule }) => rule)
  );
}

/** For the start of a conversation. A rule that no later prompt or file would bring up needs its place most. */
export function generality(subject: Subject): number {
  if (!isGeneral(subject)) return 0;
  if (subject.topics.some(({ commands }) => commands)) return 2;
  return subject.isAboutCode ? 1 : 3;
}
