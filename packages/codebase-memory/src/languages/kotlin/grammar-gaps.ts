const blank = (text: string) => " ".repeat(text.length);

/** Matches `by delegate` before a class's body. A property's delegate differs by having `val` or `var` on its line. */
const DELEGATE = /\bby [\w.]+(?:\([\w., ]{0,80}\))?(?= \{)(?<!^[\w @]{0,80}\bva[lr] .{0,300})/gm;

/** Valid Kotlin that the grammar misreads, each with a spelling of the same length that it can read. */
const GAPS: [written: RegExp, preprocess: (text: string) => string][] = [
  [/\bfun(?= interface\b)/g, blank],
  [/(?<=\.\.)<(?=[\w (])/g, blank],
  [/,(?=\s{0,80}->)/g, blank],
  [/<\*>(?=::)/g, blank],
  // The grammar would read the class's body as a lambda.
  [DELEGATE, blank],
  // This matches a nested receiver type, as in `Outer.Inner.() -> Unit`.
  [/\.(?=[A-Z]\w{0,80}\.\()/g, () => "_"],
  // The grammar would read this branch of `when` as part of the line above.
  [/ (?=!?(?:in|is) )(?<=[^\s{,]\n {1,80})/g, () => ";"],
  // These soft keywords can also be names.
  [/\b(?:annotation|data|inner|open)(?=\.\w| = )/g, (word) => word.toUpperCase()],
];

export function preprocessKotlin(source: string): string {
  return GAPS.reduce((text, [written, preprocess]) => text.replace(written, preprocess), source);
}
