import { tokenize } from "../search/tokenize.js";
import { alternativeTerms, type Group } from "./alternatives.js";
import { choosesRival, isSameAspect, mayChange, rewordsWithNewValue } from "./reworded.js";
import {
  isAdditive,
  isSpecific,
  isVague,
  readStatement,
  termsOf,
  wordsOf,
  type Statement,
} from "./statement.js";
import { relate, versionsIn } from "./values.js";
import {
  ATTRIBUTES,
  CHANGE_VERBS,
  EMPTY_WORDS,
  ENVIRONMENTS,
  LIGHT_VERBS,
  NEEDING_VERBS,
  OPPOSITES,
  REPLACING_VERBS,
} from "./words.js";

/** A fact makes its point at the start. */
const MAX_SENTENCES = 4;
const MAX_SENTENCE_LENGTH = 300;

function sentencesOf(text: string): string[] {
  return text
    .slice(0, MAX_SENTENCES * MAX_SENTENCE_LENGTH)
    .split(/(?<=[.!?])\s+|\n+/)
    .filter((sentence) => sentence.length <= MAX_SENTENCE_LENGTH && !sentence.endsWith("?"))
    .slice(0, MAX_SENTENCES);
}

const MAX_CACHED_TEXTS = 1_000;
const statements = new Map<string, Statement[]>();

function statementsOf(text: string): Statement[] {
  if (statements.size >= MAX_CACHED_TEXTS) statements.clear();
  const read = statements.get(text) ?? sentencesOf(text).map(readStatement);
  statements.set(text, read);
  return read;
}

/** The search terms by which to look for the texts that may supersede `text`, or that it may supersede. */
export function comparedTerms(text: string): string[] {
  const words = wordsOf(sentencesOf(text).join(" "));
  return [...new Set([...termsOf(words), ...alternativeTerms(words)])];
}

/** The share of their words that two texts have in common, from 0 to 1. */
export function overlap(a: string, b: string): number {
  const [first, second] = [termsOf(wordsOf(a)), termsOf(wordsOf(b))];
  const all = new Set([...first, ...second]).size;
  return all === 0 ? 0 : (first.length + second.length - all) / all;
}

/**
 * Whether `newer` says something else about what `older` is about, so that both are unlikely to hold. It is a guess
 * from their words, and errs towards no.
 */
export function supersedes(newer: string, older: string): boolean {
  const [now, before] = [statementsOf(newer), statementsOf(older)];
  return now.some((next) => before.some((old) => conflicts(next, old)));
}

/** Whether `newer` announces some change to what `older` is about. It errs towards yes. */
export function updates(newer: string, older: string): boolean {
  const changes = statementsOf(newer).filter(({ isAddition, isTentative }) => !isAddition && !isTentative);
  return changes.some((next) => statementsOf(older).some((old) => mayChange(next, old)));
}

/** Whether a text plainly says how things are. Most turns of a conversation ask for something instead. */
export function statesFact(text: string): boolean {
  return statementsOf(text).some(
    ({ verb, value, retired, isTentative }) =>
      verb !== "" && !isTentative && (retired.length > 0 || value.some(isSpecific)),
  );
}

/** Whether a text says that one of `products` is in use, as "We use npm" does and "The npm token is old" does not. */
export function chooses(text: string, products: Group): boolean {
  return statementsOf(text).some(
    ({ value, isNegative, isTentative }) =>
      !isNegative && !isTentative && value.some((word) => products.includes(word.toLowerCase())),
  );
}

function conflicts(next: Statement, old: Statement): boolean {
  if (next.isTentative) return false;
  if (denies(next, old)) return true;
  if (next.isAddition || old.isNegative) return false;
  if (retires(next, old)) return true;
  const tests = [changesVersion, changesValue, swapsLastValue, choosesRival, rewordsWithNewValue];
  return !next.isNegative && tests.some((test) => test(next, old));
}

const includesAll = (all: readonly string[], some: readonly string[]) =>
  some.every((term) => all.includes(term));
const isSameSet = (a: readonly string[], b: readonly string[]) => includesAll(a, b) && includesAll(b, a);
const shareAny = (a: readonly string[], b: readonly string[]) => a.some((term) => b.includes(term));

/** What a statement is about, with its verb where that has a meaning of its own. */
function topicOf({ subject, conditions, verb }: Statement): string[] {
  const isPlain = verb === "" || LIGHT_VERBS.has(verb) || CHANGE_VERBS.has(verb);
  return [...subject, ...conditions, ...(isPlain ? [] : [verb])];
}

const claimOf = (statement: Statement) => [
  ...topicOf(statement),
  ...termsOf(statement.value),
  ...statement.circumstances,
];

let opposites: string[][] | undefined;

/** The same claim, but for a "not" or a word's opposite. */
function denies(next: Statement, old: Statement): boolean {
  const [claim, oldClaim] = [claimOf(next), claimOf(old)];
  if (next.isNegative !== old.isNegative) return claim.length > 0 && isSameSet(claim, oldClaim);
  const isOpposite = ([a = "", b = ""]: readonly string[]) =>
    claim.includes(a) &&
    !next.subject.includes(a) &&
    isSameSet(
      claim.map((term) => (term === a ? b : term)),
      oldClaim,
    );
  return (opposites ??= OPPOSITES.map(tokenize)).some(
    (pair) => isOpposite(pair) || isOpposite(pair.toReversed()),
  );
}

/** "We moved from npm to pnpm" retires the value of "We use npm". */
function retires(next: Statement, old: Statement): boolean {
  const value = termsOf(old.value);
  return next.retired.map(termsOf).some((thing) => {
    if (thing.length === 0 || old.retired.some((other) => shareAny(termsOf(other), thing))) return false;
    const about = [...next.subject, ...next.conditions].filter(
      (term) => !thing.includes(term) && !EMPTY_WORDS.has(term),
    );
    // "Vite has replaced webpack" is about webpack wherever it was used.
    const isEverywhere =
      about.length === 0 ||
      (REPLACING_VERBS.has(next.verb) && next.conditions.length === 0 && next.link === "");
    if (isSameSet(thing, old.subject))
      return isEverywhere && next.circumstances.length === 0 && next.link !== "from";
    if (value.length === 0 || !(includesAll(value, thing) || includesAll(thing, value))) return false;

    // "Sessions moved off Redis" says nothing of "The queue uses Redis".
    return (
      isEverywhere ||
      includesAll(termsOf(old.words), about) ||
      includesAll(termsOf(next.words), [...old.subject, ...old.conditions])
    );
  });
}

/** "We upgraded to Node 22" after "We use Node 18". */
function changesVersion(next: Statement, old: Statement): boolean {
  const before = versionsIn(old.value);
  const isChanged = [...versionsIn(next.value)].some(
    ([name, version]) => (before.get(name) ?? version) !== version,
  );
  const isEverywhere = next.isChange && next.subject.length + next.conditions.length === 0;
  return (
    isChanged &&
    (isEverywhere || isSameSubject(next, old)) &&
    (next.isChange || !isAdditive(old) || NEEDING_VERBS.has(old.verb))
  );
}

function isSameSubject(next: Statement, old: Statement): boolean {
  // A change may name the property, as in "log retention" for "logs are kept", or leave it out.
  const isImplied = (term: string, other: Statement) =>
    next.isChange && ATTRIBUTES.has(term) && !other.subject.some((each) => ATTRIBUTES.has(each));
  const isWithin = (statement: Statement, other: Statement) =>
    [...statement.subject, ...statement.conditions].every(
      (term) => topicOf(other).includes(term) || isImplied(term, other),
    );
  // The property alone is no subject: "The licence is GPL" and "We are on Java now" have nothing in common.
  const isRelated = shareAny(topicOf(next), topicOf(old)) || next.subject.length + old.subject.length === 0;
  return isRelated && isWithin(next, old) && isWithin(old, next);
}

const isSameForm = (a: Statement, b: Statement) => a.verb === b.verb && a.link === b.link;

/** The same subject has another value, where it can have only one. */
function changesValue(next: Statement, old: Statement): boolean {
  const [value, oldValue] = [termsOf(next.value), termsOf(old.value)];
  // One that holds the other only says it more exactly, but "every 10 minutes" is not "every minute".
  const isMoreExact =
    next.value[0] === "every"
      ? isSameSet(value, oldValue)
      : includesAll(value, oldValue) || includesAll(oldValue, value);
  if (isMoreExact || !isSameSubject(next, old)) return false;
  const areApart =
    next.circumstances.length > 0 &&
    old.circumstances.length > 0 &&
    !shareAny(next.circumstances, old.circumstances);
  if (!next.isChange && (areApart || value.every((term) => ENVIRONMENTS.has(term)))) return false;

  const relation = relate(next.value, old.value);
  if (isAdditive(old) || isAdditive(next)) return relation === "amounts" && isSameForm(next, old);
  switch (relation) {
    case "rivals":
      return isSameForm(next, old) || isVague(next) || (next.isChange && next.verb === old.verb);
    case "amounts":
      return (
        isSameForm(next, old) ||
        (next.isChange && old.subject.length > 0 && (isVague(next) || next.verb === old.verb))
      );
    case "products":
      // Data is kept in one place, whatever sort of product that is.
      return isSameForm(next, old) && next.link !== "" && (next.isChange || next.link === "in");
    case "names":
    case "words":
      return changesUnknownValue(next, old, relation === "names");
    case "apart":
      return false;
  }
}

/** Where amk cannot tell whether two values exclude each other, the form of the sentences must say so. */
function changesUnknownValue(next: Statement, old: Statement, areNames: boolean): boolean {
  const { verb, link, subject, conditions, isChange } = next;
  if (topicOf(old).length === 0) {
    const isMoving =
      old.verb === "live" && next.words[0] === old.words[0] && (verb === "move" || isSameForm(next, old));
    return areNames && isMoving;
  }
  if (!isSameForm(next, old)) {
    if (!isChange) return false;
    return verb === old.verb
      ? areNames || verb !== "use"
      : areNames && subject.length > 0 && isSameAspect(next, old);
  }
  if (link !== "") return isChange || areNames || (verb !== "be" && /^(?:as|by|in|with)$/.test(link));
  if (verb === "be")
    return (
      areNames ||
      ATTRIBUTES.has(subject.at(-1) ?? "") ||
      (isChange && [next, old].some(({ value }) => value.some(isSpecific)))
    );
  // "We use Moment for dates" has one value, but "The service uses gRPC" may have more.
  if (verb === "use")
    return conditions.length > 0 || (isChange && [next, old].some(({ value }) => value.some(isSpecific)));
  return isChange || (areNames && conditions.length > 0);
}

/** For a sentence that is not English: the same words, up to a number or a product in the second half. */
function swapsLastValue(next: Statement, old: Statement): boolean {
  const isEnglish = old.verb !== "" && termsOf(old.words).length < old.words.length;
  if (isEnglish || isAdditive(old) || next.words.length !== old.words.length) return false;
  const [place = 0, ...others] = old.words.flatMap((word, index) =>
    word === next.words[index] ? [] : index,
  );
  if (others.length > 0 || place < Math.max(2, (old.words.length - 1) / 2)) return false;
  return ["rivals", "amounts"].includes(
    relate(next.words.slice(place, place + 1), old.words.slice(place, place + 1)),
  );
}
