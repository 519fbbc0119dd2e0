// `build/languages.ts` makes this module. It is code and not a file beside the code, so that every bundler takes it in.

export interface Stemmer {
  stem(word: string): string;
}

export interface Bindings {
  initSync(options: { module: Uint8Array }): void;
  Languages: Record<string, number>;
  Stemmer: new (language: number) => Stemmer;
}

export function makeBindings(): Bindings;
/** The stemmers' WebAssembly, compressed with Brotli, in Base64. */
export function packedStemmers(): string;
/** Packed in the same way: JSON with each language's stop words, between spaces. */
export function packedStopWords(): string;
