import { queryTerms, tokenize } from "@amk/core/search";
import { COMMON_WORDS, CODE_WORDS, RULE_WORDS, TOPICS, type Topic } from "./topics.js";

/** What a rule is about, as far as its words say. */
export interface Subject {
  /** Its search terms, without those that only make it a rule. */
  terms: string[];
  topics: Topic[];
  /** The files, folders and globs that it names, in lower case. */
  paths: string[];
  /** The stretches of it that say what not to do, in lower case. */
  rejected: string[];
  /** The terms outside those. */
  chosen: string[];
  isAboutCode: boolean;
}

const stems = new Map<string, ReadonlySet<string>>();

/** The terms of a list of words, which are made when they are first needed. */
export function termsOf(words = ""): ReadonlySet<string> {
  let terms = stems.get(words);
  if (!terms)
    stems.set(words, (terms = new Set(tokenize(words).filter((term) => !/^(?:\d+|[a-z])$/.test(term)))));
  return terms;
}

export const hasAny = (terms: readonly string[], words: string | undefined) =>
  terms.some((term) => termsOf(words).has(term));

export const isCommon = (term: string) =>
  termsOf(COMMON_WORDS).has(term) || term.length < 2 || /^\d+$/.test(term);

const REJECTED =
  /\b(?:never|do not|don['’]?t|not|no(?: more| longer)?(?![,!-])|avoid|stop|quit|(?:should|must)n['’]?t|instead of|rather than|(?<=prefer.{1,60})over)\s+(?!forget\b)((?:`[^`]*`|(?![,;:.!] |[—–(]| -+ | (?:unless|without|before|until|because|since|but|instead|so|and always|and use)\b).)+)/g;
const REASON = /,? (?:because|since|otherwise|as it|so that) .*/;
const PATH =
  /(?<![\w/:@.*-])(?:\.?\/)?((?:[\w.*@[\]-]+\/)+[\w.*[\]-]*|[\w*-]*(?:\.[\w*-]+)*\.[a-z]\w{0,7}(?![\w(])|(?:docker|make|gem)file\b|__\w+__|node_modules)|(?<=\b(?:the|in|under) `?)([\w.-]+)(?=`? (?:folder|director(?:y|ies)|dir)\b)/g;
const FILE_NAME =
  /\/|^[.*_]|^\w+$|\.(?:[cm]?[jt]sx?|json|ya?ml|toml|lock|md|txt|py|rb|go|rs|java|kt|swift|cs|php|sql|prisma|proto|css|html|xml|sh|tf|mod|sum|cfg|ini|gradle|plist|pbxproj|dart)$/;
const NOT_A_PATH =
  /^(?:and\/or|async\/await|try\/(?:catch|except)|if\/else|ci\/cd|i\/o|(?:node|next|vue|nuxt|day|moment|three)\.js)$/;

export function subjectOf(rule: string, files: readonly string[]): Subject {
  const order = rule.replace(REASON, "");
  const lower = order.toLowerCase();
  const telling = (text: string) => queryTerms(text).filter((term) => !termsOf(RULE_WORDS).has(term));
  const terms = telling(order);
  const paths = Array.from(lower.matchAll(PATH), ([, path, folder]) =>
    (path ?? folder ?? "").replace(/\.+$/, ""),
  );
  return {
    terms,
    topics: TOPICS.filter(({ words }) => hasAny(terms, words)),
    paths: [
      ...paths.filter((path) => FILE_NAME.test(path) && !NOT_A_PATH.test(path)),
      ...files.map((file) => file.toLowerCase()),
    ],
    rejected: Array.from(lower.matchAll(REJECTED), ([, stretch = ""]) => stretch.replace(/[.!]+$/, "")),
    chosen: telling(order.replace(new RegExp(REJECTED, "gi"), " ")),
    isAboutCode: hasAny(terms, CODE_WORDS) || /\bany`|\b(?:use|using|no) `?any\b/.test(lower),
  };
}

/** A general rule may bear on any task: it names no file, and no topic that only some tasks touch. */
export function isGeneral({ paths, topics }: Subject): boolean {
  return paths.length === 0 && topics.every(({ isBroad }) => isBroad);
}
