// Byte-pair tokenizers cut at about these places: word parts, digit groups, punctuation and other scripts.
const PIECE = /[A-Z]?[a-z]{1,6}|[A-Z]{1,3}| ?\d{1,3}|[!-/:-@[-`{-~]{1,2}|\n| {2,}|[^\s!-~]/g;

/**
 * How many tokens a model is likely to count. Errs high on paths and code, where four characters a token
 * errs low; a real tokenizer takes 200 ms to load.
 */
export function estimateTokens(text: string): number {
  return Math.max(text.match(PIECE)?.length ?? 0, Math.ceil(Buffer.byteLength(text) / 4));
}
