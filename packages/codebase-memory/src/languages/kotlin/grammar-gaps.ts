const blank = (text: string) => " ".repeat(text.length);

/** A class's delegate, where the body follows it. A property's has `val` or `var` earlier on its line. */
const DELEGATE = /\bby [\w.]+(?:\([\w., ]{0,80}\))?(?= \{)(?<!^[\w @]{0,80}\bva[lr] .{0,300})/gm;

/** Valid Kotlin that the grammar misreads, each with a spelling of the same length that it can read. */
const GAPS: [written: RegExp, preprocess: (text: string) => string][] = [
  [/\bfun(?= interface\b)/g, blank],
  [/(?<=\.\.)<(?=[\w (])/g, blank],
  [/,(?=\s{0,80}->)/g, blank],
  [/<\*>(?=::)/g, blank],
  // The body would be taken for a lambda.
  [DELEGATE, blank],
  // `Outer.Inner.() -> Unit`.
  [/\.(?=[A-Z]\w{0,80}\.\()/g, () => "_"],
  // A branch of `when` that would be taken to continue the line above.
  [/ (?=!?(?:in|is) )(?<=[^\s{,]\n {1,80})/g, () => ";"],
  // Soft keywords as names.
  [/\b(?:annotation|data|inner|open)(?=\.\w| = )/g, (word) => word.toUpperCase()],
];

export function preprocessKotlin(source: string): string {
  return GAPS.reduce((text, [written, preprocess]) => text.replace(written, preprocess), source);
}
