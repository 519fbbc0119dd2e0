// Clauses with a subject: the user's taste, the team's custom, or what must hold of a kind of thing.
import { DECLARED, firstWord, headOf, IMPLIED, isDefinite, NONE, STATED, type Clause } from "./clause.js";
import * as grammar from "./grammar.js";

const CUSTOM = /^we (?:(?:should|must|will) )?(always |never |only |do not (?:ever )?)?(.*)/;
const BY_NOBODY = /^(?:nobody|no one) (?:ever |should |may |must )*(?:edit|touch|modif|commit|push)/;
const BANNED =
  /^.{1,60} (?:is|are) (?:strictly )?(?:off[- ]limits|banned|forbidden|a no-go|not (?:allowed|permitted) (?:here|in (?:this|our))|(?:not|never) to be \w+ed)\b/;
/** In "explain why imports must come first", the requirement is what the task is about. */
const TASK_OPENING = /^(\w+) (?:an?|the|that|why|how|whether|me) /;
const REQUIREMENT =
  /^(.{2,70}?) (?:(must|should|shall|needs?|requires?|ha(?:s|ve) to|(?:is|are) to be)|((?:is|are) (?:always|never))|(?:always |never |only ever )?(?:go(?:es)?|belongs?|lives?|gets?(?! \w+ed\b)|uses?|starts? with))\b/;
/** After "remember," or "in this project,". */
const STATES_CONVENTION =
  /^(?!the )(?:\w+ ){1,3}are (?:(?:stored|written|named|kept|prefixed) |\w+ed, (?:not|never) )/;
const PRONOUN =
  /^(?:i|it|this|that|they|there|he|she|you|we|if|when|the (?:\w+ )?(?:api|job|app|server|endpoint))\b/;
/** A program does these too, and "we never close the file" reports a bug. */
const DONE_BY_CODE = /^(?:are|call|return|handle|check|show|send|close|clear|set|validate|pass)$/;

export function statementStrength(clause: Clause): number {
  const { rest, isDeclared } = clause;
  if (clause.isForbidden || clause.isAddressed) return NONE;
  if (grammar.PREFERS.test(rest)) return tasteStrength(clause);
  if (/^you (?:keep \w+ing|always \w+)\b.*[,;—-] (?:please )?(?:stop|do not|quit|cut it out)\b/.test(rest))
    return STATED;
  if (CUSTOM.test(rest)) return customStrength(clause);
  if ((BANNED.test(rest) || BY_NOBODY.test(rest)) && !grammar.COMPLAINT.test(rest.replace(BANNED, "")))
    return isDeclared ? DECLARED : IMPLIED;
  if (REQUIREMENT.test(headOf(rest))) return requirementStrength(clause);
  if (!isDeclared)
    return clause.isHabit &&
      STATES_CONVENTION.test(rest) &&
      grammar.WORK_PRODUCT.test(rest) &&
      !grammar.COMPLAINT.test(rest)
      ? IMPLIED
      : NONE;
  if (/^i (?:(?:do not )?want|expect|would like|need) /.test(rest)) return DECLARED;
  // "From now on, two spaces."
  const isFragment =
    !PRONOUN.test(rest) &&
    !grammar.LASTS.test(rest) &&
    !/\b(?:we|is|was|will|might|may|could)\b|^\S+ \w+ed(?! \w+s\b)/.test(rest);
  return isFragment && !grammar.COMPLAINT.test(rest) && !grammar.PRODUCT_PART.test(rest) ? DECLARED : NONE;
}

const isUsual = ({ isHabit, rest }: Clause) => isHabit || grammar.HABITUAL.test(rest);

function tasteStrength(clause: Clause): number {
  const { rest, isDeclared } = clause;
  const object = headOf(rest).replace(grammar.PREFERS, "");
  if (isDeclared) return DECLARED;
  if (/^(?:it )?when you\b/.test(object)) return STATED;
  if (grammar.POINTS.test(object) || /^(?:it|that|how|your|option|[a-d]|\d+(?! spaces))\b/.test(object))
    return NONE;
  if (isUsual(clause)) return STATED;
  if (isDefinite(object) || grammar.PRODUCT_PART.test(object)) return NONE;
  if (grammar.CONTRAST.test(rest)) return STATED;
  return grammar.WORK_PRODUCT.test(object) || /^\w+ \w+s\b/.test(object) ? IMPLIED : NONE;
}

function customStrength(clause: Clause): number {
  const { rest, isDeclared, isHabit, isCorrection } = clause;
  const [, adverb = "", action = ""] = CUSTOM.exec(rest) ?? [];
  const verb = firstWord(action);
  if (grammar.NOT_A_VERB.test(action) || grammar.IDIOMS.test(action) || grammar.PROGRAM_VERBS.has(verb))
    return NONE;
  if (/^(?:might|may|could|can|probably|plan|expect|hope)$/.test(verb)) return NONE;
  if (isDeclared) return /^we will\b/.test(rest) && !grammar.WORK_VERBS.has(verb) ? NONE : DECLARED;
  if (adverb === "" && /^we (?:should|must|will) /.test(rest) && !isUsual(clause)) return NONE;
  if (DONE_BY_CODE.test(verb) && !isHabit) return NONE;
  if (grammar.COMPLAINT.test(rest) || grammar.POINTS.test(headOf(rest).replace(/ here\b/, ""))) return NONE;

  if (adverb !== "" && grammar.DONE_BY_HAND.test(headOf(action))) return STATED;
  // "We never run the cleanup, so the disk fills up" explains a fault.
  const isOnOneThing = isDefinite(action.slice(verb.length + 1));
  if (grammar.PRODUCT_PART.test(action) || (isOnOneThing && /, so (?:the|it|i|they)\b/.test(rest)))
    return NONE;

  const isWork = grammar.WORK_VERBS.has(verb) || verb === "allow";
  if (verb === "use" && isCorrection && !isOnOneThing) return IMPLIED;
  if (isWork && (isHabit || /\bin (?:this|our) |^we \w+ all /.test(rest))) return STATED;
  if (/^(?:always|never)/.test(adverb)) return isWork || !isOnOneThing ? IMPLIED : NONE;
  return isWork && (/ here\b/.test(rest) || grammar.CONTRAST.test(rest) || adverb !== "" || verb === "prefer")
    ? IMPLIED
    : NONE;
}

function requirementStrength(clause: Clause): number {
  const { rest, isDeclared } = clause;
  const isHabit = clause.isHabit || grammar.IN_PROJECT.test(rest);
  const head = headOf(rest);
  const [, subject = "", modal, state] = REQUIREMENT.exec(head) ?? [];
  if (grammar.TASK_VERBS.has(TASK_OPENING.exec(subject)?.[1] ?? "")) return NONE;
  if (PRONOUN.test(subject) || (grammar.PRODUCT_PART.test(head) && !isHabit)) return NONE;
  if (isDeclared) return DECLARED;
  if (
    grammar.COMPLAINT.test(rest) ||
    /\bbut\b|\bpass(?:ing)?\W*$|\bslow\b/.test(rest) ||
    grammar.POINTS.test(head)
  )
    return NONE;
  if (modal && /\b(?:never|not) be \w+ (?:by hand|manually)/.test(head)) return STATED;
  if (state && /\b(?:never|always) (?:edited|committed|force-pushed|amended|rebased|squashed)\b/.test(head))
    return isDefinite(subject) ? NONE : IMPLIED;
  if (isDefinite(subject) || !grammar.WORK_PRODUCT.test(subject)) return NONE;
  if (isHabit) return STATED;

  const isUniversal = /^(?:all|every|any|each|new|no|your)\b/.test(subject);
  const isAbsolute = /\b(?:always|never|only ever)\b/.test(rest);
  const isOnCode =
    grammar.CODE_KIND.test(subject) || isAbsolute || grammar.CONTRAST.test(rest) || /\byou\b/.test(subject);
  if (state || !isOnCode || !(isUniversal || /(?:s|code|sql|money|logic)\b/.test(subject))) return NONE;
  // "Tests need fixing" is a task.
  if (modal) return /^(?:need|require)/.test(modal) && !isUniversal ? NONE : IMPLIED;
  const isPlaced = /\b(?:go(?:es)?|belongs?|lives?) (?:in|into|under|through|next to|beside)\b/.test(head);
  return isPlaced || (isUniversal && !/\bgo/.test(head)) ? IMPLIED : NONE;
}
