import { queryTerms, tokenize } from "@amk/core/search";
import { isWord, wholeNameTerms } from "../../facts/passage-terms.js";
import { fromFirstOwnLine, REPORTING_TERMS, TASK_VERB, withoutBoilerplate } from "./boilerplate.js";

export interface Query {
  /** As it was given, for its paths and links. */
  text: string;
  /** Its first line or sentence, and the rest without boilerplate. */
  title: string;
  body: string;
  /** As much as a model is asked the meaning of. */
  opening: string;
  /** The weight of each term: 1 for a word that stands once in the title. */
  terms: Map<string, number>;
  /** The words of the title that say what it is about. */
  subject: string[];
  /** From 1 for a few words, in which each name and phrase is meant, towards 0 for a long report. */
  focus: number;
  /** It says what some code does or is called, and is no task or report. */
  isLookup: boolean;
  /** It only has words that any report might have, as "Fix the bug" does. "Remove description" has a subject. */
  isVague: boolean;
  /** Tests come before other code. Only `find` asks for that. */
  wantsTests?: boolean;
}

const MAX_LENGTH = 20_000;
const MAX_TERMS = 200;
const OPENING_LENGTH = 200;
const FOCUSED_TERMS = 10;

// What one occurrence of a word counts in each part. A code sample has much that is beside the point.
const IN_PROSE = 0.5;
const IN_SAMPLE = 0.125;
const MAX_IN_SAMPLES = 1.125;
/** "start event" may be written `startEvent`, and "subprocess" `SubProcess`. */
const AS_ONE_NAME = { report: 0.5, lookup: 0.15 };
const MINOR_WORD = 0.1;

const FENCED = /```[^]*?(?:```|$)/g;
const TITLE_END = /\n|(?<=[a-z)]{2}[.?!])\s+(?=[A-Z])/;

/** In a task, unlike a search, the words that only ask or report count for little. */
export function readQuery(given: string, { isTask }: { isTask: boolean }): Query {
  const text = given.slice(0, MAX_LENGTH).replace(/\r\n?/g, "\n").trim();
  const own = fromFirstOwnLine(text);
  const [firstLine = ""] = own.split("\n", 1);
  const [sentence = ""] = own.split(TITLE_END, 1);
  const first = firstLine.length < own.length && firstLine.length <= OPENING_LENGTH ? firstLine : sentence;
  const title = first.replace(/https?:\/\/\S+/g, " ");
  const body = withoutBoilerplate(own.slice(first.length));

  const isReport = isTask || body.trim() !== "";
  const object = isReport ? title.replace(TASK_VERB, "") : title;
  const counts = countTerms(queryTerms(object).length > 0 ? object : title, 1, isReport);
  const add = (term: string, count: number) => counts.set(term, (counts.get(term) ?? 0) + count);
  for (const [term, count] of countTerms(body.replace(FENCED, " "), IN_PROSE, isReport)) add(term, count);
  for (const [term, count] of countTerms(body.match(FENCED)?.join("\n") ?? "", IN_SAMPLE, isReport))
    add(term, Math.min(count, MAX_IN_SAMPLES));

  const isMinor = (term: string) => isReport && REPORTING_TERMS.has(term.replace("=", ""));
  const words = [...counts.keys()].filter(isWord);
  const hasOthers = !words.every(isMinor);
  const weights = [...counts].map(([term, count]): [string, number] => [
    term,
    ((2 * count) / (count + 1)) * (hasOthers && isMinor(term) ? MINOR_WORD : 1),
  ]);
  const subject = queryTerms(title).filter((term) => counts.has(term) && !(hasOthers && isMinor(term)));
  return {
    text,
    title,
    body,
    opening: `${title} ${body.replace(FENCED, " ")}`.replace(/\s+/g, " ").trim().slice(0, OPENING_LENGTH),
    terms: new Map(weights.sort((a, b) => b[1] - a[1]).slice(0, MAX_TERMS)),
    subject,
    isLookup: !isReport,
    isVague: isReport && !hasOthers && object === title,
    focus: Math.min(1, FOCUSED_TERMS / Math.max(words.length, 1)),
  };
}

function countTerms(text: string, unit: number, isReport: boolean): Map<string, number> {
  const asName = unit * (isReport ? AS_ONE_NAME.report : AS_ONE_NAME.lookup);
  const counts = new Map<string, number>();
  const add = (term: string, count: number) => counts.set(term, (counts.get(term) ?? 0) + count);
  const telling = new Set(queryTerms(text));
  // Beside many words, a number or a single letter is a value or a variable of an example.
  const isNoise = (term: string) => telling.size > FOCUSED_TERMS && /^(\d{1,2}|\d+\..*|[a-z])$/.test(term);
  for (const term of tokenize(text)) if (telling.has(term) && !isNoise(term)) add(term, unit);
  for (const term of wholeNameTerms(text)) add(term, unit);

  for (const [, word = "", next = ""] of text.matchAll(/\b([A-Za-z][a-z]+)\b(?=[ -]([A-Za-z]+)\b|)/g)) {
    const [own = ""] = tokenize(word);
    if (!telling.has(own)) continue;
    add(`=${own}`, asName);
    if (next) add(`=${tokenize((word + next).toLowerCase()).join("")}`, asName);
  }
  return counts;
}
