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

/** Matches a class's name and a primary constructor that starts on a later line, as `@Inject constructor` often does. */
const LATE_CONSTRUCTOR =
  /\bclass \w+(?:<[^(){}\n]{0,200}>)?(?:\s{1,80}(?:@[\w.]+(?:\([^()\n]{0,200}\))?|private|internal|protected|public|actual)){0,8}\s{1,80}constructor\b/g;

/** The grammar would end such a class at the line break. */
export function repairKotlin(source: string): string {
  return source.replace(LATE_CONSTRUCTOR, (header) => header.replace(/[\r\n]/g, " "));
}
