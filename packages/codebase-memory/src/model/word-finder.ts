// Finds any of thousands of words in a text without making a string of each word that it passes.

export const WORD = /[\p{L}_$][\p{L}\p{M}\p{N}_$]*/gu;

const TABLE_SIZE = 1 << 20;
/** For each ASCII code: whether a word can have it. */
const IS_IN_WORD = Uint8Array.from({ length: 128 }, (_, code) =>
  Number(/[\w$]/.test(String.fromCharCode(code))),
);

const mix = (hash: number, code: number) => (Math.imul(hash, 31) + code) | 0;

export class WordFinder {
  /** It has a mark at the hash of each word. */
  readonly #table = new Uint8Array(TABLE_SIZE);

  /** The caller may take words out of the set later, but not add any. */
  constructor(private readonly words: ReadonlySet<string>) {
    for (const word of words) {
      let hash = 0;
      for (let at = 0; at < word.length; at++) hash = mix(hash, word.charCodeAt(at));
      this.#table[hash & (TABLE_SIZE - 1)] = 1;
    }
  }

  /** In the order of the text. */
  in(text: string): { word: string; offset: number }[] {
    const found: { word: string; offset: number }[] = [];
    for (let at = 0; at < text.length; at++) {
      // No word starts with a digit, so in `0xff` the word is `xff`.
      const first = text.charCodeAt(at);
      if (first < 128 && (IS_IN_WORD[first] === 0 || (first >= 0x30 && first <= 0x39))) continue;
      const start = at;
      let hash = 0;
      let bits = 0;
      for (; at < text.length; at++) {
        const code = text.charCodeAt(at);
        if (code < 128 && IS_IN_WORD[code] === 0) break;
        hash = mix(hash, code);
        bits |= code;
      }
      if (bits >= 128) {
        for (const { 0: word, index } of text.slice(start, at).matchAll(WORD))
          if (this.words.has(word)) found.push({ word, offset: start + index });
      } else if (this.#table[hash & (TABLE_SIZE - 1)] === 1) {
        const word = text.slice(start, at);
        if (this.words.has(word)) found.push({ word, offset: start });
      }
    }
    return found;
  }
}
