// Loads the stemmers and stop words of other languages on first use. `build/languages.ts` makes the files.
import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { moduleFile, nodeRequire } from "../own-files.js";
import { foldAccents } from "./words.js";

interface Stemmer {
  stem(word: string): string;
}

interface Bindings {
  initSync(options: { module: Uint8Array }): void;
  Languages: Record<string, number>;
  Stemmer: new (language: number) => Stemmer;
}

/** A bundle takes the installed package's. If it runs without one, words match only as they are written. */
function assetPath(name: string): string | undefined {
  const beside = (file: string) => join(dirname(file), "assets", name);
  const own = beside(moduleFile(import.meta.url));
  if (existsSync(own)) return own;
  try {
    return [beside(nodeRequire(import.meta.url).resolve("@amk/core"))].find(existsSync);
  } catch {
    return undefined;
  }
}

let bindings: Bindings | null | undefined;
const stemmers = new Map<string, Stemmer | undefined>();

function loadBindings(): Bindings | null {
  const [code, binary] = [assetPath("stemmers.cjs"), assetPath("stemmers.wasm")];
  if (code === undefined || binary === undefined) return null;
  const loaded: Bindings = nodeRequire(code)(code);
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
