import { compoundTerms, queryTerms, tokenize } from "@amk/core/search";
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
  /** It holds for some files only, or for one part of the project. */
  isLimited: boolean;
}

const stems = new Map<string, ReadonlySet<string>>();

/** The terms of a list of words, which are made when they are first needed. */
export function termsOf(words = ""): ReadonlySet<string> {
  let terms = stems.get(words);
  if (!terms) {
    // "i18n" is one term, and its parts mean nothing.
    terms = new Set([...tokenize(words.replace(/\w*\d\w*/g, "")), ...compoundTerms(words)]);
    stems.set(words, terms);
  }
  return terms;
}

export const hasAny = (terms: readonly string[], words: string | undefined) =>
  terms.some((term) => termsOf(words).has(term));

export const isCommon = (term: string) =>
  termsOf(COMMON_WORDS).has(term) || term.length < 2 || /^\d+$/.test(term);

const REJECTED =
  /\b(?:never|do not|(?:do|did|should|must|would)n['’]?t|not(?! allowed| permitted)|(?:under no circumstances?|on no account)(?: \w+ you)?|no(?: more| longer)?(?![,!-])|avoid|stop|quit|refrain from|instead of|rather than|(?<=prefer.{1,60})over)\s+(?!forget\b)((?:`[^`]*`|(?![,;:.!] |[—–(]| -+ | (?:unless|without|before|until|because|since|but|instead|so|and always|and use)\b).)+)/g;
/** The rejected thing may also come first, as in "npm is banned", or be what the agent did, as in "you ran npm again". */
const BANNED =
  /(?<=^|[,;:.] )((?:(?![,;:.] ).)+?) (?:is|are) (?:strictly )?(?:banned|forbidden|off[- ]limits|not (?:allowed|permitted))\b/g;
const REPROACH =
  /\b(?:you(?: just| keep|['’]ve| have)?|why did you) (?:ran|run|running|used?|using) ((?:(?![,;:.!?](?: |$)).)+?)(?: again\b|(?=\?))|\byou keep (?:running|using) ([^,;:.!?]+)/g;
const REJECTIONS = [REJECTED, BANNED, REPROACH];
const REASON = /,? (?:because|since|otherwise|as it|so that) .*/;
const PATH =
  /(?<![\w/:@.*-])(?:\.?\/)?((?:[\w.*@[\]-]+\/)+[\w.*[\]-]*|[\w*-]*(?:\.[\w*-]+)*\.[a-z]\w{0,7}(?![\w(])|(?:docker|make|gem)file\b|__\w+__|node_modules)|(?<=\b(?:the|in|under) `?)([\w.-]+)(?=`? (?:folder|director(?:y|ies)|dir)\b)/g;
const FILE_NAME =
  /\/|^[.*_]|^\w+$|\.(?:[cm]?[jt]sx?|json|ya?ml|toml|lock|md|txt|py|rb|go|rs|java|kt|swift|cs|php|sql|prisma|proto|css|html|xml|sh|tf|mod|sum|cfg|ini|gradle|plist|pbxproj|dart)$/;
const NOT_A_PATH =
  /^(?:and\/or|async\/await|try\/(?:catch|except)|if\/else|ci\/cd|i\/o|(?:node|next|vue|nuxt|day|moment|three)\.js)$/;

/** "Use the logger in lib/log.ts" points to a file, and is not limited to it. */
const POINTER = /\b(?:use|through|via|follow|read) [^,;]*?\w\.[a-z]\w*/g;
const PART =
  /\b(?:in|inside|under|on|to|touch(?:ing)?|edit(?:ing)?|chang(?:e|ing)) the (?!same|whole|wrong|other)[\w-]+ (?:module|service|package|app|worker|layer|crate|plugin)\b/;

export function subjectOf(rule: string, files: readonly string[]): Subject {
  const order = rule.replace(REASON, "");
  const lower = order.toLowerCase();
  const telling = (text: string) => queryTerms(text).filter((term) => !termsOf(RULE_WORDS).has(term));
  const terms = telling(order);
  const withCompounds = [...terms, ...compoundTerms(order)];
  return {
    terms,
    topics: TOPICS.filter(({ words }) => hasAny(withCompounds, words)),
    paths: [...pathsIn(lower), ...files.map((file) => file.toLowerCase())],
    isLimited:
      pathsIn(lower.replace(POINTER, "")).length > 0 ||
      PART.test(lower) ||
      files.some((file) => !rule.includes(file)),
    rejected: REJECTIONS.flatMap((pattern) =>
      Array.from(lower.matchAll(pattern), ([, ...stretch]) => stretch.join("").replace(/[.!]+$/, "")),
    ),
    chosen: telling(
      REJECTIONS.reduce((text, pattern) => text.replace(new RegExp(pattern, "gi"), " "), order),
    ),
    isAboutCode: hasAny(terms, CODE_WORDS) || /\bany`|\b(?:use|using|no) `?any\b/.test(lower),
  };
}

function pathsIn(text: string): string[] {
  const found = Array.from(text.matchAll(PATH), ([, path, folder]) =>
    (path ?? folder ?? "").replace(/\.+$/, ""),
  );
  return found.filter((path) => FILE_NAME.test(path) && !NOT_A_PATH.test(path));
}

/** A general rule may bear on any task: it is not limited to a place, nor on a topic that only some tasks touch. */
export function isGeneral({ isLimited, topics }: Subject): boolean {
  return !isLimited && topics.every(({ isBroad }) => isBroad);
}
