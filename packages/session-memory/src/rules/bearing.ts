// How much a rule bears on a prompt, a file or a command. Zero means that it is not to be offered.
import { posix } from "node:path";
import { queryTerms, tokenize } from "@amk/core/search";
import { hasAny, isCommon, type Subject } from "./subject.js";
import { SOURCE_FILE } from "./topics.js";

const NAMED = 4;
const ON_TOPIC = 2;
const LIKELY = 1;

/** A longer prompt shares a word with any rule by chance. */
const SHORT_PROMPT_TERMS = 30;

export function bearingOnPrompt(
  subject: Subject,
  terms: readonly string[],
  files: readonly string[],
): number {
  const shared = sharedTerms(subject, terms);
  const isShort = terms.length <= SHORT_PROMPT_TERMS;
  return (
    (isShort || shared > 1 ? shared * LIKELY : 0) +
    (subject.topics.some(({ words }) => hasAny(terms, words)) ? ON_TOPIC : 0) +
    (isShort && subject.topics.some(({ hints }) => hasAny(terms, hints)) ? LIKELY : 0) +
    bearingOnFiles(subject, files)
  );
}

export function bearingOnFiles(subject: Subject, files: readonly string[]): number {
  return Math.max(0, ...files.map((file) => bearingOnFile(subject, file.toLowerCase(), file)));
}

function bearingOnFile(subject: Subject, path: string, spelt: string): number {
  if (subject.paths.some((named) => covers(named, path))) return NAMED;
  if (subject.topics.some(({ files }) => files?.test(path))) return ON_TOPIC;
  // A rule for src/generated/ says nothing of the rest of src/.
  if (subject.isLimited && subject.paths.length > 0) return 0;

  const words = tokenize(SOURCE_FILE.test(path) ? spelt.slice(0, -posix.extname(spelt).length) : spelt);
  const isNamed =
    sharedTerms(subject, words) > 0 || subject.topics.some((topic) => hasAny(words, topic.words));
  return isNamed || (subject.isAboutCode && !subject.isLimited && SOURCE_FILE.test(path)) ? LIKELY : 0;
}

export function bearingOnCommand(subject: Subject, calls: readonly (readonly string[])[]): number {
  // An argument with a space in it is a message or a pattern, and not a part of the command's name.
  const lines = calls.map((words) =>
    words
      .filter((word) => !word.includes(" "))
      .join(" ")
      .toLowerCase(),
  );
  const names = calls.flatMap(([program = ""]) => queryTerms(program));
  const isNamed = calls
    .flat()
    .some((word) => subject.paths.some((named) => covers(named, word.toLowerCase())));
  return (
    (isNamed ? NAMED : 0) +
    (subject.topics.some(({ commands }) => lines.some((line) => commands?.test(line))) ? ON_TOPIC : 0) +
    sharedTerms(subject, names) * LIKELY
  );
}

function sharedTerms(subject: Subject, terms: readonly string[]): number {
  return subject.terms.filter((term) => !isCommon(term) && terms.includes(term)).length;
}

/** Whether a file, folder, extension or glob that a rule names takes in `path`, at any depth. */
function covers(named: string, path: string): boolean {
  const literal = named.replace(/\/$/, "").replace(/[^\w*/-]/g, "\\$&");
  const pattern = literal.replace(/\*+\/?/g, (stars) =>
    stars.startsWith("**") ? ".*" : `[^/]*${stars.replaceAll("*", "")}`,
  );
  return new RegExp(`${named.startsWith(".") ? "" : "(?:^|/)"}${pattern}(?:[/.]|$)`).test(path);
}
