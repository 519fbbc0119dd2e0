// A standing rule is an order, a prohibition, a preference or a convention, with a sign that it outlasts the task.
// The more else a prompt holds, the stronger that sign must be.
import { DECLARED, firstWord, IMPLIED, NONE, readClause, STATED } from "./clause.js";
import { hasCue, LASTS_ABROAD } from "./cues.js";
import * as grammar from "./grammar.js";
import { orderStrength } from "./orders.js";
import { handsOver, ownWords, QUOTED, type Sentence } from "./own-words.js";
import { statementStrength } from "./statements.js";

const MAX_RULE_LENGTH = 400;
const MAX_RULES = 12;
const MAX_CLAUSES = 8;
/** With more sentences than this that are no rules, a prompt is about something else. */
const MAX_OTHER_SENTENCES = 3;

const CLAUSE_BREAK =
  /[,;:] | ?[—–] ?| -+ | (?=(?:but|so|and) (?:please|from now|going forward|in (?:the )?future|next time|always|never|stop|do not ever)\b)/g;
/** "Never do that again" means nothing without the sentence before it. */
const REFERS_BACK =
  /^(?:\S+ ){0,5}?(?:do|doing|use|using|touch|run|edit|like) (?:that|this|it|them|so)(?! \w+(?<!again|more|way|ever|please|from|in|going|every|before|after)\b)/;
const SAYS_STOP = /^(?:please )?(?:stop(?: (?:it|that))?|do not|cut it out)(?:,? please)?\W*$/;
/** A remark on what the agent did. */
const REPROACH =
  /^(?:\w+, )?(?:why (?:did|do|are|would) you\b|you (?:keep|always|just|did|forgot|broke|ran|put|wrote|should not|(?:have )?\w+ed|are (?:still )?\w+ing)\b|wrong\b|not again|that is (?:the \w+ time|wrong|not how))/;
/** In "keep it, we may need it in the future", the last words are no part of the order. */
const ASIDE = /(?:, | because | since | as | in case )(?:we|it|i|they|that)\b.*/;
const REPORTS = /(?<!\bi (?:have |already )?)\b(?:says?|said|wrote|reads|states|told me|according to)\b/;
/** A condition on these is the agent's business, whatever its subject. */
const WORK_CONDITION = /\b(?:tests?|build|ci|lint\w*|task|schema|changes?|you|unclear|ambiguous)\b/;

/** The sentences of a prompt that state a lasting instruction, each as it was written. */
export function rulesIn(prompt: string): string[] {
  if (!hasCue(prompt)) return [];
  const { sentences, isDocument } = ownWords(prompt);
  const isCorrection = sentences.some(({ plain }) => REPROACH.test(plain));
  const strengths = sentences.map((sentence, at) => strengthOf(sentence, sentences[at - 1], isCorrection));
  if (!strengths.some(Boolean)) return [];

  const others = sentences.filter((_, at) => strengths[at] === NONE);
  const hasTask = others.some(({ plain }) => setsTask(plain));
  const needed = isDocument ? DECLARED : hasTask || others.length > MAX_OTHER_SENTENCES ? STATED : IMPLIED;
  const rules = sentences.flatMap(({ text, plain }, at) => {
    const strength = strengths[at] ?? NONE;
    // "Add a retry helper. Never retry more than three times." says what the helper does.
    if (
      strength < needed ||
      (hasTask && strength < DECLARED && grammar.BEHAVIOUR.test(readClause(plain).rest))
    )
      return [];
    if (!REFERS_BACK.test(plain) && !SAYS_STOP.test(plain)) return [text];
    const before = sentences[at - 1];
    return before && strengths[at - 1] === NONE
      ? [`${before.text} ${text}`]
      : plain.split(" ").length > 7
        ? [text]
        : [];
  });
  return [...new Set(rules)].filter((rule) => rule.length <= MAX_RULE_LENGTH).slice(0, MAX_RULES);
}

/** Beside a task or a report of a bug, "don't touch the tests" is a limit on that work. */
function setsTask(plain: string): boolean {
  if (REPROACH.test(plain)) return false;
  const { rest, isForbidden } = readClause(plain);
  return (
    (!isForbidden && grammar.TASK_VERBS.has(firstWord(rest))) ||
    grammar.COMPLAINT.test(plain) ||
    grammar.ONE_OFF.test(plain)
  );
}

function strengthOf(
  { plain, isListedAsRule }: Sentence,
  previous: Sentence | undefined,
  isCorrection: boolean,
): number {
  if (plain.length > MAX_RULE_LENGTH || !(isListedAsRule || hasCue(plain))) return NONE;
  if (LASTS_ABROAD.some((words) => plain.startsWith(words))) return /[?？]/.test(plain) ? NONE : DECLARED;
  if (isListedAsRule) return grammar.QUESTION.test(plain) || grammar.ONE_OFF.test(plain) ? NONE : DECLARED;
  if (SAYS_STOP.test(plain)) return /^you (?:keep|always)\b/.test(previous?.plain ?? "") ? STATED : NONE;

  const breaks = Array.from(plain.matchAll(CLAUSE_BREAK), ({ 0: mark, index }) => index + mark.length);
  const starts = [0, ...breaks].slice(0, MAX_CLAUSES);
  return Math.max(
    ...starts.map((start) => strengthAfter(plain.slice(0, start), plain.slice(start), isCorrection)),
  );
}

/** The strength of the clause that starts `text`, which is the rest of a sentence after `lead`. */
function strengthAfter(lead: string, text: string, isCorrection: boolean): number {
  const [before, own] = [readClause(lead), readClause(text)];
  const isRequest = /^\W*(?:\w+,? )?(?:(?:can|could|would|will) you|how many times)/.test(text);
  if (own.rest === "" || (grammar.QUESTION.test(lead + text) && !isRequest)) return NONE;

  const leadsIn = own.isForbidden || /^(?:$|(?:if|when|whenever|before|after|for|in|on) )/.test(before.rest);
  const clause = {
    ...own,
    isDeclared:
      own.isDeclared || (before.isDeclared && leadsIn) || grammar.LASTS.test(own.rest.replace(ASIDE, "")),
    isHabit: own.isHabit || before.isHabit,
    isCorrection: own.isCorrection || before.isCorrection || isCorrection,
  };
  const strength = Math.max(orderStrength(clause, before.rest), statementStrength(clause));
  if (strength === NONE || isReported(before.rest)) return NONE;

  // A short lead, such as "for today,", limits the clause. A longer one is a statement of its own.
  const isLimitedByLead = before.rest.split(" ").length <= 6 && !text.startsWith("but ");
  const limit = lead.replace(grammar.REPEATS, "");
  if (grammar.ONE_OFF.test(isLimitedByLead ? limit + own.rest : own.rest) && !grammar.LASTS.test(text))
    return NONE;
  const isOnWork = WORK_CONDITION.test(lead) && !grammar.PRODUCT_PART.test(lead);
  if (grammar.PROGRAM_OCCASION.test(before.rest) && !isOnWork) return NONE;
  if (strength === DECLARED) return strength;

  // In "the dialog should close and never open again", both verbs have one subject.
  const followsTask = !before.isForbidden && grammar.TASK_VERBS.has(firstWord(before.rest));
  const sharesSubject = /^and (?:always|never) /.test(text) && lead !== "" && !lead.endsWith(", ");
  if (
    sharesSubject &&
    !(followsTask && !before.rest.startsWith("make ") && grammar.WORK_VERBS.has(firstWord(own.rest)))
  )
    return NONE;
  const isTask = (next: string) =>
    /^(?:just|only) (?:the|an?)\b/.test(next) ||
    (/^(?:just|only) |\b(?:it|that \w+)\W*$/.test(next) && setsTask(next));
  return strength === IMPLIED && (followsTask || text.split(CLAUSE_BREAK).slice(1).some(isTask))
    ? NONE
    : strength;
}

function isReported(lead: string): boolean {
  if (/(?::|-|—) $/.test(lead) && handsOver(lead) && !/^(?:for|in|about|on) /.test(lead)) return true;
  return REPORTS.test(lead) && !lead.includes(QUOTED) && !/\b(?:you|i say)\b/.test(lead);
}
