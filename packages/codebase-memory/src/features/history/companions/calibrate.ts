// Tries the rules on the repository's own past, to learn how sure one must be before it is worth saying.
import type { Change, Rule, Rules } from "./rules.js";

export const LOWEST_CONFIDENCE = 0.8;
/** The last is reached only by a rule without an exception in its whole window. */
const CONFIDENCES = [LOWEST_CONFIDENCE, 0.83, 0.85, 0.875, 0.9, 0.93, 0.95];
const TRIED_COMMITS = 800;
const MIN_RIGHT = 0.8;
const TRIALS_PER_DOUBT = 400;
const MAX_FALSE_ALARMS = 0.035;

interface Trial {
  /** The surest rule for the whole commit. Any is a false alarm. */
  onComplete: Rule | undefined;
  /** The surest rule with one file left out, for each of a few files. */
  onPartial: { rule: Rule | undefined; leftOut: string }[];
}

const MAX_LEFT_OUT = 3;

/**
 * Teaches `rules` the commits, oldest first, and tries each of the latest before it is learnt. Returns the lowest
 * confidence at which the rules were right and seldom spoke in vain, or `undefined` if there is none.
 */
export function learnAndCalibrate(rules: Rules, commits: readonly (readonly Change[])[]): number | undefined {
  const trials: Trial[] = [];
  const surest = (changes: readonly Change[]) => rules.expectedWith(changes, LOWEST_CONFIDENCE)[0];
  for (const [at, commit] of commits.entries()) {
    if (at >= commits.length - TRIED_COMMITS) {
      const modified = commit.length > 1 ? commit.filter(({ status }) => status === "modified") : [];
      const stride = Math.ceil(modified.length / MAX_LEFT_OUT);
      const onPartial = modified
        .filter((_, position) => position % stride === at % stride)
        .map((out) => ({ rule: surest(commit.filter((each) => each !== out)), leftOut: out.path }));
      trials.push({ onComplete: surest(commit), onPartial });
    }
    rules.learn(commit);
  }
  return CONFIDENCES.find((confidence) => hasProvedRight(trials, confidence));
}

function hasProvedRight(trials: readonly Trial[], confidence: number): boolean {
  const speaks = (rule: Rule | undefined) => rule !== undefined && rule.confidence >= confidence;
  let [spoken, right] = [0, 0];
  for (const { onPartial } of trials) {
    for (const { rule, leftOut } of onPartial.filter((each) => speaks(each.rule))) {
      spoken += 1 / onPartial.length;
      if (rule?.path === leftOut) right += 1 / onPartial.length;
    }
  }
  // In a short history, one commit that forgot a file is no reason to stay silent.
  const isQuiet = (some: readonly Trial[]) =>
    some.filter(({ onComplete }) => speaks(onComplete)).length <= Math.max(1, MAX_FALSE_ALARMS * some.length);
  const ofSeveralFiles = trials.filter(({ onPartial }) => onPartial.length > 0);
  // In a long history, a few rules are right by luck.
  const doubt = trials.length / TRIALS_PER_DOUBT;
  return right >= MIN_RIGHT * (spoken + doubt) && right > 0 && isQuiet(trials) && isQuiet(ofSeveralFiles);
}
