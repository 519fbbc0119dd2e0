import { queryTerms } from "@amk/core/search";
import { RIVALS } from "./rivals.js";
import { termsOf, type Subject } from "./subject.js";

export interface Stated {
  text: string;
  subject: Subject;
}

/** One of these stands for another: "never add comments" and "always write comments" are on one subject. */
const LIGHT_WORDS = "add write put keep make include leave place store go live belong file code moved change";
const ANSWERING = "reply respond response";
const LIMIT = /\b(?:than|over|under|below|above|exceed|most|least|max\w*)\b/i;

/** "Use X for Y", "put Y in X" and "do Y with X" give one answer to a question, which a later rule may answer again. */
const SLOTS = [
  { question: "tool", pattern: /\b(?:use|prefer) [^,;]+? (?:for|as) ([^,;]+)/i },
  {
    question: "place",
    pattern: /\b(?:put|place|keep|store) ([^,;]+?) (?:in|into|under|next to|beside|alongside) /i,
  },
  {
    question: "place",
    pattern: /([^,;:]+?) (?:go(?:es)?|lives?|belongs?) (?:in|into|under|next to|beside|alongside) /i,
  },
  {
    question: "tool",
    pattern: /([^,;:]+?) (?:with|using|via|against|(?:from|off)(?! now| here)) (?!every|each|an? )/i,
  },
];

/**
 * Whether `later` is on the same subject as `earlier`, and so takes its place. Two rules that can both be followed,
 * such as "never edit dist/" and "never edit vendor/", both stay.
 */
export function replaces(later: Stated, earlier: Stated): boolean {
  const [now, before] = [later.subject, earlier.subject];
  // The same words, but for "always", "never" or a number. Two bans on different numbers are two rules.
  const areBans = now.chosen.length + before.chosen.length === 0 && !LIMIT.test(later.text);
  const isRestated = areBans ? isSame(now.terms.filter(isNumber), before.terms.filter(isNumber)) : true;
  if (isRestated && isSameMatter(now.terms, before.terms) && isSame(now.paths, before.paths)) return true;

  const rejected = now.rejected.flatMap(queryTerms).filter((term) => now.terms.includes(term));
  return isSameMatter(rejected, before.chosen) || choosesRival(now, before) || fillsSameSlot(later, earlier);
}

function choosesRival(now: Subject, before: Subject): boolean {
  return RIVALS.some(({ names, implied }) => {
    const isMember = (term: string) => termsOf(names).has(term);
    const [choice, earlierChoice] = [now.chosen.filter(isMember), before.chosen.filter(isMember)];
    const isAllowedAgain = before.chosen.length === 0 && choice.some((term) => before.terms.includes(term));
    if (choice.length === 0 || (earlierChoice.length === 0 && !isAllowedAgain)) return false;
    // A rule for one part of the project, or one that says more besides, is on another subject.
    const scope = ({ terms }: Subject) =>
      matter(terms).filter((term) => !isMember(term) && !termsOf(implied).has(term));
    return isSame(scope(now), scope(before));
  });
}

function fillsSameSlot(later: Stated, earlier: Stated): boolean {
  const slotOf = ({ text, subject }: Stated) => {
    const slot = SLOTS.find(({ pattern }) => pattern.test(text));
    const terms = queryTerms(slot?.pattern.exec(text)?.[1] ?? "").filter((term) =>
      subject.chosen.includes(term),
    );
    return { question: slot?.question, terms };
  };
  const [now, before] = [slotOf(later), slotOf(earlier)];
  return now.question === before.question && isSameMatter(now.terms, before.terms);
}

const isNumber = (term: string) => /^\d/.test(term);
const matter = (terms: readonly string[]) =>
  terms
    .filter((term) => !isNumber(term) && !termsOf(LIGHT_WORDS).has(term))
    .map((term) => (termsOf(ANSWERING).has(term) ? "answer" : term));
const isSameMatter = (a: readonly string[], b: readonly string[]) =>
  matter(a).length > 0 && isSame(matter(a), matter(b));
const isSame = (a: readonly string[], b: readonly string[]) =>
  a.every((each) => b.includes(each)) && b.every((each) => a.includes(each));
