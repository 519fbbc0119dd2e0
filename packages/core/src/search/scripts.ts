// Outside the Latin script, a word's letters are enough to choose its stemmer.
import { stemIn, stopWordsOf } from "./snowball.js";

/** The first language of each script lends its stemmer to the others. */
const SCRIPTS: [letters: RegExp, languages: string[]][] = [
  [/^[\u0400-\u04ff]/, ["Russian", "Ukrainian"]],
  [/^[\u0620-\u06d3]/, ["Arabic", "Persian"]],
  [/^[\u05d0-\u05ea]/, ["Hebrew"]],
  [/^[\u0370-\u03ff]/, ["Greek"]],
  [/^[\u0531-\u0587]/, ["Armenian"]],
  [/^[\u0900-\u0963]/, ["Hindi"]],
  [/^[\u0b83-\u0bb9]/, ["Tamil"]],
];

const MIN_STEM_LENGTH = 3;

const languagesOf = (word: string) => SCRIPTS.find(([letters]) => letters.test(word))?.[1] ?? [];

export function isStopWordOfScript(word: string): boolean {
  return word >= "\u0370" && languagesOf(word).some((language) => stopWordsOf(language).has(word));
}

export function stemByScript(word: string): string {
  const [language] = word.length > MIN_STEM_LENGTH ? languagesOf(word) : [];
  if (language === undefined) return word;
  if (language === "Hebrew") return stemHebrew(word);
  // Again until nothing changes: Snowball takes "токена" to "токен", but "токен" to "ток".
  const stem = stemIn(language, word);
  return stem.length < word.length && stem.length >= MIN_STEM_LENGTH ? stemByScript(stem) : word;
}

const FINAL_LETTERS: Record<string, string> = { ך: "כ", ם: "מ", ן: "נ", ף: "פ", ץ: "צ" };

/** Snowball has no Hebrew. This takes off plural and feminine endings, and the particles that are written as prefixes. */
function stemHebrew(word: string): string {
  return word
    .replace(/(?<=.{3})(?:ים|ות|ה)$/, "")
    .replace(/^[והבכלמש]+(?=.{3})/, "")
    .replace(/(?<=.{3})[אית]+$/, "")
    .replace(/[ךםןףץ]$/, (letter) => FINAL_LETTERS[letter] ?? letter);
}
