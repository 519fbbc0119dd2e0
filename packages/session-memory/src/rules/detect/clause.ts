import * as grammar from "./grammar.js";

/** How surely a clause's wording makes it a standing rule. */
export const NONE = 0;
/** Only its general wording suggests it: "Don't use default exports." */
export const IMPLIED = 1;
/** "Never…", "Stop…ing", "Whenever you…". */
export const STATED = 2;
/** "From now on…", "New rule:". */
export const DECLARED = 3;

/** A clause, with what the words before its verb say about it. */
export interface Clause {
  /** From the verb on, if it is an order. Otherwise from the subject on. */
  rest: string;
  isDeclared: boolean;
  isHabit: boolean;
  /** It corrects the agent, or has been said before. */
  isCorrection: boolean;
  isAddressed: boolean;
  isForbidden: boolean;
  /** It has "always" or "never". */
  isAbsolute: boolean;
  /** It names what the user does not want to see. */
  isUnwanted: boolean;
}

const OPENERS: [RegExp, Partial<Clause>][] = [
  [grammar.KEEP_THIS, { isDeclared: true }],
  [grammar.HABIT_LEAD, { isHabit: true }],
  [grammar.REPEATS, { isCorrection: true }],
  [grammar.UNWANTED, { isUnwanted: true, isForbidden: true }],
  [grammar.FORBIDS_ALWAYS, { isAbsolute: true, isForbidden: true }],
  [grammar.ADDRESS, { isAddressed: true }],
  [grammar.FORBIDS, { isForbidden: true }],
  [grammar.ALWAYS, { isAbsolute: true }],
  [grammar.FILLER, {}],
  [/^[-—–] ?/, {}],
];
/** A negation that is an order only after another opener, as in "you must not" and "I told you not to". */
const NOT = /^(?:(?:did )?not(?: be(?= \w+ing))?) /;

/** Takes off the words that come before the verb, in whatever order they stand. */
export function readClause(text: string): Clause {
  const clause: Clause = {
    rest: text.replace(/^\W+/, ""),
    isDeclared: false,
    isHabit: false,
    isCorrection: false,
    isAddressed: false,
    isForbidden: false,
    isAbsolute: false,
    isUnwanted: false,
  };
  for (;;) {
    const isNegated =
      (clause.isAddressed || clause.isCorrection || clause.isDeclared) && NOT.test(clause.rest);
    const opener = isNegated
      ? ([NOT, { isForbidden: true }] as const)
      : OPENERS.find(([pattern]) => pattern.test(clause.rest));
    if (!opener) return clause;
    if (opener[0] === grammar.UNWANTED && /^i (?:never|do not ever)/.test(clause.rest))
      clause.isAbsolute = true;
    Object.assign(clause, opener[1], { rest: clause.rest.replace(opener[0], "") });
  }
}

export const firstWord = (text: string) => /^[\w-]*/.exec(text)?.[0] ?? "";

/** A clause without its reason, or whatever else follows it. */
export const headOf = (text: string) =>
  text.split(/[,;] (?!not\b|never\b)| because | since | so | -+ /)[0] ?? "";

/** Whether a phrase names one particular thing. */
export const isDefinite = (phrase: string) =>
  /^(?:(?:to|with|on|in|at|about|up) )?(?:the|this|that|these|those|it|them|my)\b/.test(phrase);
