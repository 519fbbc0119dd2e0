import { STOP_WORDS } from "../search/english.js";
import { tokenize } from "../search/tokenize.js";
import { groupsOf } from "./alternatives.js";
import * as english from "./words.js";

/** A sentence, taken apart by rules that fit the plain way in which facts are written. */
export interface Statement {
  words: string[];
  /** The terms of what it is about. "We" is no subject. */
  subject: string[];
  /** A stem: `be` where a form of that is the only verb, and empty where none was found. */
  verb: string;
  isPassive: boolean;
  /** The preposition before the value, or empty. */
  link: string;
  /** What it says of the subject, in words. */
  value: string[];
  /** The terms of what follows the value, such as "in staging". */
  circumstances: string[];
  /** The terms of a circumstance that limits where it holds. */
  conditions: string[];
  isNegative: boolean;
  /** It says that something has changed. */
  isChange: boolean;
  /** It says that it adds to what was known. */
  isAddition: boolean;
  /** It is a plan, a wish or a condition, so nothing has changed yet. */
  isTentative: boolean;
  /** The words for each thing that it says is in use no more. */
  retired: string[][];
}

const OF_NOW =
  /\b(?:now(?:adays)?|these days|from now on|going forward|current(?:ly)?|today|instead(?! of)|any ?more)\b/gi;
const OF_CHANGE =
  /\b(?:no longer|as of|since|took over|taken over|after the \w+$|new(?= \w+ (?:\w+ )?is\b))\b/i;
const ADDITION = /\b(?:also|too|as well|another|additional(?:ly)?|in addition|alongside|second|still)\b/i;
const TENTATIVE =
  /^(?:if|suppose|imagine|let['’]?s|please)\b|\b(?:might|could|would|maybe|perhaps|(?:we|i|you) (?:should|may|will|need to|want to)|(?:plan|planning|going|hope|hoping) to|consider(?:ing|ed)|thinking (?:of|about))\b/i;
const NEGATION = /\b(?:not|never|no longer|no|cannot|stopped)\b/i;
/** Where the main clause ends. */
const ASIDE =
  /[;(]|[,:] | [-–—] | (?:because|since|as of|which|that|so|but|rather than|instead of|in favou?r of) | after the \w+$/i;

const THING = String.raw`(?:the |our |using |use of )?([^,;()]+?)`;
const END = String.raw`(?= (?:to|with|for|in|by|and|as|on|at|because|since|last|this)\b|[,;()]|$)`;
const ENDED =
  "replaced|superseded|dropped|removed|retired|deprecated|abandoned|decommissioned|discontinued|gone|shut down";
const RETIREMENTS = [
  String.raw`\b(?:mov|migrat|switch|chang|convert|port|renam|upgrad|downgrad|transferr?|rais|lower|increas|reduc|cut|bump|went|rewr|revert|relicens|updat)\w* (?:[^,;]{1,60}? )?(?:from|off(?: of)?) ${THING}${END}`,
  String.raw`\b(?:replace[sd]|supersede[sd]|swapped(?: out)?|dropped|ditched|cancell?ed|uninstalled|phased out|removed|retired|abandoned|left|leaving|quit|got rid of|gave up(?: on)?|stopped using|stopped \w+ing (?:\w+ )?(?:to|with|on|in)|(?:no longer|not) uses?) (?!by |with |from |in |to )${THING}${END}`,
  String.raw`(?:\b(?:instead of|rather than|in place of|no more|formerly|previously|used to be)|, not) ${THING}${END}`,
  String.raw`(?:^|[,;] )${THING} (?:is|are|was|were|has been|have been) (?:${ENDED}|no longer used)(?= (?:by|with|in favou?r)|[,;]|$)`,
].map((pattern) => new RegExp(pattern, "gi"));

export function wordsOf(text: string): string[] {
  return text
    .split(/\s+/)
    .map((word) => word.replace(/^["'`“‘([]+|["'`”’)\].,;:!?]+$/g, ""))
    .filter(Boolean);
}

export function termsOf(words: readonly string[]): string[] {
  return [
    ...new Set(words.filter((word) => !STOP_WORDS.has(word.toLowerCase())).flatMap((word) => tokenize(word))),
  ];
}

const stemOf = (word = "") => (/^[a-z]+$/.test(word) ? (tokenize(word)[0] ?? "") : "");
const isIn = (list: ReadonlySet<string>, word = "") => list.has(word.toLowerCase());

/** A name, a number, a path or a known product, as opposed to an ordinary word. */
export const isSpecific = (word: string): boolean =>
  /[\p{Lu}\d/._]/u.test(word) || groupsOf([word]).length > 0;

export function readStatement(sentence: string): Statement {
  const text = spelledOut(sentence);
  const plain = text
    .replace(OF_NOW, "")
    .replace(/ +(?=[ ,;]|$)/g, "")
    .trim();
  const [first = "", ...later] = plain.replace(/^(?:as of|since) [^,]+, |^, /i, "").split(ASIDE);
  // "We left Datadog; metrics go to Prometheus" says what holds now in its second part.
  const [, ending = ""] =
    /^we (?:left|dropped|removed|stopped|ditched|cancell?ed|retired|no longer)\b.*?(?:;| and) (.+)/i.exec(
      plain,
    ) ?? [];
  const clause = ending
    ? /^[a-z]+[^s] /.test(ending) && !plain.includes(";")
      ? `we ${ending}`
      : ending
    : first;
  const parts = partsOf(wordsOf(clause.replace(/\b(?:no longer|not|never|always|only|new)\b/gi, "")));
  const retired = RETIREMENTS.flatMap((pattern) =>
    [...plain.matchAll(pattern)].map(([, thing = ""]) => wordsOf(thing)),
  );

  return {
    ...parts,
    words: wordsOf(text),
    isNegative: NEGATION.test(clause),
    isChange:
      plain !== text || OF_CHANGE.test(text) || retired.length > 0 || english.CHANGE_VERBS.has(parts.verb),
    isAddition: ADDITION.test([first, ...later.slice(0, 1)].join(" ")),
    isTentative: TENTATIVE.test(first),
    retired,
  };
}

export function isAdditive({ verb, isPassive, link }: Statement): boolean {
  if ((isPassive && english.SINGLE_IN_PASSIVE.has(verb)) || (verb === "work" && link === "at")) return false;
  // "We send email with Postmark" names the one means.
  if (link === "with" && english.SINGLE_IN_PASSIVE.has(verb)) return false;
  return (
    english.ADDITIVE_VERBS.has(verb) ||
    (isPassive && verb === "use") ||
    /^(?:if|when|unless|during)$/.test(link)
  );
}

/** Its verb could stand for any other. */
export const isVague = ({ verb }: Statement): boolean =>
  english.CHANGE_VERBS.has(verb) || english.LIGHT_VERBS.has(verb);

function spelledOut(sentence: string): string {
  return sentence
    .replace(/^(?:update|note|fyi|decision|correction|actually)[:,] |[.!]+$/gi, "")
    .replace(/^([\w -]{3,40})(?::| =) (?=\S+(?: \S+){0,3}$)/, "$1 is ")
    .replace(/\bcan['’]t\b/gi, "can not")
    .replace(/n['’]t\b/g, " not")
    .replace(/['’]ve\b/g, " have")
    .replace(/['’](?:re|m)\b/g, " are")
    .replace(/\b(?:took|taken|takes) (?:the place of|over from)\b/g, "replaced")
    .replace(/\b(?:took|taken|takes) over\b(.*?)(?: from .*)?$/, "now owns$1")
    .replace(
      /\b(?:swapped(?: out)?|traded|ditched|dropped|left) (\S+(?: \S+)?) for (?=\p{Lu})/u,
      "replaced $1 with ",
    )
    .replace(/\b(?:became|has become) (?=the |our )/, "is now ")
    .replace(/\brenamed (\S+) to\b/, "replaced $1 with")
    .replace(/\bis (on|off)$/, (_, state) => (state === "on" ? "is enabled" : "is disabled"))
    .replace(/\bis (?:responsible for|in charge of)\b/g, "owns")
    .trim();
}

type Parts = Pick<
  Statement,
  "subject" | "verb" | "isPassive" | "link" | "value" | "circumstances" | "conditions"
>;

function partsOf(words: readonly string[]): Parts {
  const { start, end, verb, isPassive } = findVerb(words);
  const subject = words.slice(0, start).filter((word) => !isIn(english.SPEAKERS, word));
  const [first = [], ...phrases] = splitAtPrepositions(words.slice(end));
  // In "are due in" and "go out on", the word before the preposition belongs to the verb.
  const isParticle =
    phrases.length > 0 &&
    (verb === "be" ? /^(?:due|valid|down|up|open)$/ : /^(?:out|up|off|back)$/).test(first.join(" "));
  const object = isParticle ? [] : first;

  // "Ana owns billing" and "Ana is the release manager" are about billing and the release manager.
  const isOwning = english.OWNING_VERBS.has(verb);
  const isNaming = verb === "be" && /^(?:the|our|my)$/.test(object[0] ?? "") && subject.every(isSpecific);
  if (subject.length > 0 && ((isOwning && !isPassive) || isNaming)) {
    const about = termsOf(words.slice(end));
    return {
      subject: about,
      verb,
      isPassive,
      link: isNaming ? "" : "by",
      value: subject,
      circumstances: [],
      conditions: [],
    };
  }

  const target = english.CHANGE_VERBS.has(verb)
    ? phrases.findLastIndex(([link]) => /^(?:to|into|with|by)$/.test(link ?? ""))
    : -1;
  const isObjectValue =
    phrases.length === 0 ||
    (object.length > 0 &&
      (["be", "use"].includes(verb) || (subject.length > 0 && target < 0) || object.some(isSpecific)));
  const isDirect = target < 0 && isObjectValue;
  const [link = "", ...complement] = isDirect ? [] : (phrases[Math.max(target, 0)] ?? []);
  const rest = isDirect ? phrases : phrases.slice(Math.max(target, 0) + 1);
  const limits = rest.filter(
    (phrase) =>
      isIn(english.CONDITIONS, phrase[0]) || termsOf(phrase).some((term) => english.ENVIRONMENTS.has(term)),
  );
  return {
    subject: termsOf([...subject, ...(isDirect ? [] : object)]),
    verb,
    isPassive,
    link: link.toLowerCase().replace(/^(?:using|via|through)$/, "with"),
    value: isDirect ? object : complement,
    circumstances: termsOf(rest.flatMap((phrase) => phrase.slice(1))),
    conditions: termsOf(limits.flat()),
  };
}

function splitAtPrepositions(words: readonly string[]): string[][] {
  const phrases: string[][] = [[]];
  for (const word of words) {
    if (english.PREPOSITIONS.has(word)) phrases.push([]);
    phrases.at(-1)?.push(word);
  }
  return phrases;
}

const KNOWN_VERBS = [
  english.LIGHT_VERBS,
  english.CHANGE_VERBS,
  english.ADDITIVE_VERBS,
  english.OWNING_VERBS,
  english.COMMON_VERBS,
];
const PARTICIPLE =
  /^[a-z]{2,}(?:ed|ing)$|^(?:re)?(?:built|kept|run|written|sent|set|cut|held|done|made|paid|taken|shown|left|drawn|driven|known|given|chosen|read|found)$/;

/** Where the verbs of a clause start and end, and the stem of the main one. */
function findVerb(words: readonly string[]): {
  start: number;
  end: number;
  verb: string;
  isPassive: boolean;
} {
  const auxiliary = words.findIndex((word, index) => index > 0 && english.AUXILIARIES.has(word));
  const start = isIn(english.SPEAKERS, words[0]) ? 1 : auxiliary > 0 ? auxiliary : findPlainVerb(words);
  if (start < 0) return { start: words.length, end: words.length, verb: "", isPassive: false };

  let end = start;
  while (english.AUXILIARIES.has(words[end] ?? "")) end++;
  const last = end > start ? (words[end - 1] ?? "") : "";
  const next = words[end] ?? "";
  const isHaving = /^ha(?:s|ve|d)$/.test(last);
  const isBeing = /^(?:am|is|are|was|were|be|been|being|gets?|got)$/.test(last);
  if ((isHaving || isBeing) && !PARTICIPLE.test(next))
    return { start, end, verb: isHaving ? "have" : "be", isPassive: false };
  return { start, end: end + 1, verb: stemOf(next), isPassive: isBeing && !next.endsWith("ing") };
}

function findPlainVerb(words: readonly string[]): number {
  const fits = (word: string, index: number) => {
    const before = words[index - 1];
    if (
      before === undefined ||
      isIn(english.DETERMINERS, before) ||
      (isIn(STOP_WORDS, word) && word !== "own") ||
      stemOf(word) === ""
    )
      return false;
    const isPlural = /[^su]s$/.test(before);
    return word.endsWith("ed") || (/[^s]s$/.test(word) ? !isPlural || isSpecific(before) : isPlural);
  };
  const isKnown = (word: string) => KNOWN_VERBS.some((verbs) => verbs.has(stemOf(word)));
  // Of "Error reports go to Sentry", "reports" would fit too, but a verb follows it.
  const isVerb = (word: string, index: number) =>
    fits(word, index) &&
    !(fits(words[index + 1] ?? "", index + 1) && english.LIGHT_VERBS.has(stemOf(words[index + 1])));
  const known = words.findIndex((word, index) => isKnown(word) && isVerb(word, index));
  return known >= 0 ? known : words.findIndex(isVerb);
}
