// Loads the stemmers and stop words of other languages on first use. `build/languages.ts` makes the files.
import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";
import { foldAccents } from "./words.js";

interface Stemmer {
  stem(word: string): string;
}

interface Bindings {
  initSync(options: { module: Uint8Array }): void;
  Languages: Record<string, number>;
  Stemmer: new (language: number) => Stemmer;
}

/** `undefined` in a program that was bundled without amk's assets, where words then match only as they are written. */
function assetPath(name: string): string | undefined {
  if (!import.meta.url) return undefined;
  const path = fileURLToPath(new URL(`assets/${name}`, import.meta.url));
  return existsSync(path) ? path : undefined;
}

let bindings: Bindings | null | undefined;
const stemmers = new Map<string, Stemmer | undefined>();

function loadBindings(): Bindings | null {
  const [code, binary] = [assetPath("stemmers.cjs"), assetPath("stemmers.wasm")];
  if (code === undefined || binary === undefined) return null;
  const loaded: Bindings = createRequire(code)(code);
  loaded.initSync({ module: readFileSync(binary) });
  return loaded;
}

/** `word` must be in lower case. `language` is a name in English, such as `Polish`. */
export function stemIn(language: string, word: string): string {
  if (!stemmers.has(language)) {
    if (bindings === undefined) bindings = loadBindings();
    const number = bindings?.Languages[language];
    stemmers.set(language, bindings && number !== undefined ? new bindings.Stemmer(number) : undefined);
  }
  return stemmers.get(language)?.stem(word) ?? word;
}

let lists: Record<string, string> | undefined;
const stopWords = new Map<string, ReadonlySet<string>>();

/** In lower case and without accents. */
export function stopWordsOf(language: string): ReadonlySet<string> {
  if (lists === undefined) {
    const path = assetPath("stop-words.json");
    lists = path === undefined ? {} : JSON.parse(readFileSync(path, "utf8"));
  }
  const words = stopWords.get(language) ?? new Set(foldAccents(lists?.[language] ?? "").split(" "));
  stopWords.set(language, words);
  return words;
}
