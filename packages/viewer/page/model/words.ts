export const fold = (text: string): string => text.normalize().toLowerCase();

export const wordsOf = (query: string): string[] => fold(query).split(/\s+/).filter(Boolean);

export function hasWords(words: readonly string[], ...texts: (string | null | undefined)[]): boolean {
  if (words.length === 0) return true;
  const text = fold(texts.join("\n"));
  return words.every((word) => text.includes(word));
}
