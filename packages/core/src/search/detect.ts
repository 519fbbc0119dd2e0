// Tells English from the other languages of the Latin script without loading anything, and then which they may be.
import { STOP_WORDS } from "./english.js";
import { stopWordsOf } from "./snowball.js";
import { foldAccents } from "./words.js";

const setOf = (words: string): ReadonlySet<string> => new Set(words.split(/\s+/));

/** Frequent words of other languages that English and code do not use. */
const FUNCTION_WORDS =
  setOf(`der das dem und ist nicht ein eine einen einem einer mit von zu zum zur auf wie wo wird werden
  wir ich sind auch bei nach aus warum welche welcher el los las una que por para con como cual donde esta se al y le les du
  une est dans pour avec sur pas nous il di che della sono uma nao com het een niet voor och att og ikke nie jest sie jak
  czy dla gdzie oraz przez ja ei kun jos ovat miten bir ve bu icin ile neden yang dan untuk`);
/** English stop words that are words of other languages too. */
const SHARED_WORDS = setOf(
  "a also am an are as at be by do for has he her i in is me my no of on or over so to was we will",
);
/** Short words that mean something in code, and articles elsewhere. */
const DOUBTFUL_WORDS = setOf("de del den des die en es la na o os un w z");
const FOREIGN_SPELLING =
  /[\u00c0-\u024f]|cz|rz|sz|cj|aa|uu|yy|kk|zu|[aeo]hl|^sch(?!e[dm]|oo)|(?:[^s]ung|ungen|keit|heit|lich|isch|ych|owy|owe|ssa|lar[ia]|leri)$/;
const FOREIGN_ENDING = /...(?:[aiou]|en|os|as|lar|ler|[^aeiou]in|[^aeiou]at|ot|ut|iin|[^e]ia)$|^ge...+t$/;
const ENGLISH_ALL_THE_SAME =
  setOf(`alias area audio bundler caller compiler controller data demo extra format handler
  hello hidden info input java layout listen login logout macro media menu meta metadata open output plugin quota repo
  schema screen snapshot timeout todo token undo video written broken admin origin zero`);

/** The words of `text` that are prose, in lower case. Names from code, paths and options are left out. */
export function proseWords(text: string): string[] {
  return text
    .normalize()
    .split(/[\s,;:!?¿¡"“”„«»()*'’]+|\.(?=\s|$)|(?<=[a-z\u00df-\u024f])-(?=[A-Z])/)
    .filter((word) => /^[A-Za-z\u00c0-\u024f][a-z\u00df-\u024f]{0,39}$/.test(word))
    .map((word) => word.replace("İ", "i").toLowerCase());
}

type Sign = "english" | "shared" | "strong" | "weak" | "none";

const MAX_CACHED_WORDS = 50_000;
const signs = new Map<string, Sign>();

/** What a word says of its language. A strong or a weak sign is one of a language other than English. */
function signOf(word: string): Sign {
  if (SHARED_WORDS.has(word)) return "shared";
  if (STOP_WORDS.has(word)) return "english";
  if (FUNCTION_WORDS.has(word) || FOREIGN_SPELLING.test(word)) return "strong";
  const isWeak = DOUBTFUL_WORDS.has(word) || (FOREIGN_ENDING.test(word) && !ENGLISH_ALL_THE_SAME.has(word));
  return isWeak ? "weak" : "none";
}

/** `unsure` is for words that show no sign either way, as a short query's often do. */
export function judge(words: readonly string[]): "english" | "foreign" | "probably foreign" | "unsure" {
  if (signs.size >= MAX_CACHED_WORDS) signs.clear();
  const counts = { english: 0, shared: 0, strong: 0, weak: 0, none: 0 };
  for (const word of words) {
    let sign = signs.get(word);
    if (sign === undefined) signs.set(word, (sign = signOf(word)));
    counts[sign]++;
  }
  const { english, shared, strong, weak } = counts;
  if (strong > 2 * english && 2 * strong + weak > shared && 8 * strong + 2 * weak >= words.length)
    return "foreign";
  if (english > 0) return "english";
  if (weak > shared && 3 * weak >= words.length) return "probably foreign";
  return shared > weak + strong ? "english" : "unsure";
}

/** Each language, and the letters that it has beyond English. */
const ALPHABETS = Object.entries({
  Czech: "áčďéěíňóřšťúůýž",
  Danish: "æøåé",
  Dutch: "éëïö",
  Finnish: "äöå",
  French: "àâæçéèêëîïôœùûü",
  German: "äöüß",
  Hungarian: "áéíóöőúüű",
  Italian: "àèéìòù",
  Norwegian: "æøåé",
  Polish: "ąćęłńóśźż",
  Portuguese: "áàâãçéêíóôõú",
  Romanian: "ăâîșşțţ",
  Spanish: "áéíñóúü",
  Swedish: "åäöé",
  Turkish: "âçğıîöşü",
  Catalan: "àçéèíïóòúü",
  Estonian: "äõöüšž",
  Indonesian: "",
  Lithuanian: "ąčęėįšųūž",
  Serbian: "čćđšž",
  Basque: "ñ",
  Irish: "áéíóú",
  Esperanto: "ĉĝĥĵŝŭ",
});

/** Fewer stop words than this may be chance. */
const TELLING_STOP_WORDS = 4;

/** The languages that `words` may be in, and those of them whose stop words they have most of. */
export function languagesOf(words: readonly string[]): { possible: string[]; likely: string[] } {
  const letters = [...new Set(words.join("").replace(/[a-z]/g, ""))];
  const fitting = ALPHABETS.filter(([, alphabet]) => letters.every((letter) => alphabet.includes(letter)));
  const distinct = [...new Set(words.map(foldAccents))];
  const scored = (fitting.length > 0 ? fitting : ALPHABETS).map(([language]) => ({
    language,
    count: distinct.filter((word) => stopWordsOf(language).has(word)).length,
  }));
  const most = Math.max(...scored.map(({ count }) => count));
  const withAtLeast = (least: number) =>
    scored.filter(({ count }) => count >= least).map(({ language }) => language);
  return {
    possible: withAtLeast(most >= TELLING_STOP_WORDS ? most / 2 : 0),
    likely: most > 0 ? withAtLeast(most) : [],
  };
}

/** The lists of stop words leave out some of the words that questions are made of. */
const QUESTION_WORDS =
  setOf(`como cual cuales cuando donde quien esta estan son hay es se hemos tenemos comment pourquoi
  quel quelle onde qual miten mika mita miksi missa milloin kuinka nasil nerede hangi`);

/** Says which words of `text`, in lower case and without accents, are stop words of its language, if that is not English. */
export function foreignStopWords(text: string): (word: string) => boolean {
  const words = proseWords(text);
  const verdict = judge(words);
  // An article alone, as in "die Migration", is too little to tell the language by, unless the text starts with it.
  const startsWithArticle = verdict !== "english" && /^(?:die|den|des|la|un)$/.test(words[0] ?? "");
  if (verdict !== "foreign" && !startsWithArticle && !(verdict === "probably foreign" && words.length > 2))
    return () => false;
  const { likely } = languagesOf(words);
  return (word) =>
    FUNCTION_WORDS.has(word) ||
    QUESTION_WORDS.has(word) ||
    likely.some((language) => stopWordsOf(language).has(word));
}
