const BEYOND_ASCII = /[\u0080-\uffff]/;

/** C++, C# and F#, but not the end of an anchor's path, as in `pool.c#open`. */
const LANGUAGE = String.raw`\b[Cc]\+\+|\b[CcFf]#(?![A-Za-z_])`;

// The other alternatives, in order: an acronym's plural (URLs), an acronym (the HTTP of HTTPServer), a word, a number.
const ASCII_WORD = new RegExp(
  String.raw`${LANGUAGE}|[A-Z]{2,}s(?![a-z])|[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+(?:\.\d+){0,3}`,
  "g",
);
const CLITIC = /(?<=[A-Za-z])['’](?:s|t|d|m|ll|re|ve)\b/g;

/** The words of `text` in order, with identifiers taken apart and accents removed. Case is kept. */
export function splitWords(text: string): string[] {
  const plain = text.includes("'") || text.includes("’") ? text.replace(CLITIC, "") : text;
  const words = BEYOND_ASCII.test(plain) ? splitAnyScript(plain) : (plain.match(ASCII_WORD) ?? []);
  return words.some((word) => word.includes(".")) ? words.flatMap(withShorterVersions) : words;
}

/** `3.12.1` is also `3` and `3.12`, so that a version is found by its start. It is not `12`. */
function withShorterVersions(word: string): string[] {
  return word.split(".").map((_, at, parts) => parts.slice(0, at + 1).join("."));
}

const UNSPACED_SCRIPTS = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}ー`;

// Built on first use: Unicode classes take milliseconds to compile, and most text never needs them.
let patterns: { word: RegExp; ideograph: RegExp } | undefined;

function compilePatterns() {
  const alternatives = [
    `([${UNSPACED_SCRIPTS}]+)`,
    LANGUAGE,
    String.raw`\p{Lu}{2,}s(?!\p{Ll})`,
    String.raw`\p{Lu}+(?!\p{Ll})`,
    String.raw`\p{Lu}?\p{Ll}+`,
    String.raw`\p{Nd}+(?:\.\p{Nd}+){0,3}`,
    String.raw`[[\p{Lo}\p{Lm}]--[${UNSPACED_SCRIPTS}]][[\p{Lo}\p{Lm}\p{M}]--[${UNSPACED_SCRIPTS}]]*`,
  ];
  return {
    word: new RegExp(alternatives.join("|"), "gv"),
    ideograph: new RegExp(String.raw`\p{sc=Han}`, "v"),
  };
}

function splitAnyScript(text: string): string[] {
  patterns ??= compilePatterns();
  const words: string[] = [];
  for (const [word, unspaced] of foldAccents(text).matchAll(patterns.word)) {
    if (unspaced === undefined) {
      words.push(word);
      continue;
    }
    // With no spaces to go by, every pair of characters stands for a word, and so does each ideograph.
    const characters = Array.from(unspaced);
    for (const [index, character] of characters.entries()) {
      if (characters.length === 1 || patterns.ideograph.test(character)) words.push(character);
      if (index + 1 < characters.length) words.push(character + characters[index + 1]);
    }
  }
  return words;
}

/** Latin, Greek and Cyrillic accents, and the optional vowel marks of Hebrew and Arabic. "й" is a letter of its own. */
const ACCENTS = /(?<![иИ](?=\u0306))[\u0300-\u036f]|[\u0591-\u05bd]|[\u064b-\u065f]/g;

/** Letters that Unicode does not decompose, as people type them without the key. */
const PLAIN_LETTERS: Record<string, string> = {
  ß: "ss",
  æ: "ae",
  Æ: "Ae",
  œ: "oe",
  Œ: "Oe",
  ø: "o",
  Ø: "O",
  ł: "l",
  Ł: "L",
  đ: "d",
  Đ: "D",
  ı: "i",
};
const SPECIAL_LETTER = new RegExp(`[${Object.keys(PLAIN_LETTERS).join("")}]`, "g");

export function foldAccents(text: string): string {
  return text
    .normalize("NFKD")
    .replace(ACCENTS, "")
    .replace(SPECIAL_LETTER, (letter) => PLAIN_LETTERS[letter] ?? letter)
    .normalize("NFC");
}
