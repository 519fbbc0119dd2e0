// Unpacks the stemmers and stop words of other languages on first use.
import {
  makeBindings,
  packedStemmers,
  packedStopWords,
  type Bindings,
  type Stemmer,
} from "./language-data.js";
import { foldAccents } from "./words.js";

function unpack(packed: string): Buffer {
  return process.getBuiltinModule("node:zlib").brotliDecompressSync(Buffer.from(packed, "base64"));
}

let bindings: Bindings | undefined;
const stemmers = new Map<string, Stemmer | undefined>();

function loadBindings(): Bindings {
  const loaded = makeBindings();
  loaded.initSync({ module: unpack(packedStemmers()) });
  return loaded;
}

/** `word` must be in lower case. `language` is a name in English, such as `Polish`. */
export function stemIn(language: string, word: string): string {
  if (!stemmers.has(language)) {
    bindings ??= loadBindings();
    const number = bindings.Languages[language];
    stemmers.set(language, number === undefined ? undefined : new bindings.Stemmer(number));
  }
  return stemmers.get(language)?.stem(word) ?? word;
}

let lists: Record<string, string> | undefined;
const stopWords = new Map<string, ReadonlySet<string>>();

/** In lower case and without accents. */
export function stopWordsOf(language: string): ReadonlySet<string> {
  lists ??= JSON.parse(unpack(packedStopWords()).toString());
  const words = stopWords.get(language) ?? new Set(foldAccents(lists?.[language] ?? "").split(" "));
  stopWords.set(language, words);
  return words;
}
