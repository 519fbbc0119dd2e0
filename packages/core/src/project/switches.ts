// A switch that protects privacy must not stay on because of a typo, in its value or in its name.

/** Whether a variable leaves something on. Only a clear yes does, or a variable that is unset or empty. */
export function isLeftOn(value: string | undefined): boolean {
  return /^(?:|1|true|on|yes)$/i.test(value?.trim() ?? "");
}

/**
 * Whether `name` is `meant`, or is that in another case, with punctuation or an ending, or with one letter added,
 * lost, changed or moved.
 */
export function resembles(name: string, meant: string): boolean {
  const [typed, wanted] = [lettersOf(name), lettersOf(meant)];
  if (typed.startsWith(wanted)) return true;
  if (Math.abs(typed.length - wanted.length) > 1) return false;
  const forms = withOneLetterLess(wanted);
  return withOneLetterLess(typed).some((form) => forms.includes(form));
}

const lettersOf = (name: string) => name.toLowerCase().replace(/[\s_.-]/g, "");

/** `word` itself too. */
function withOneLetterLess(word: string): string[] {
  return Array.from({ length: word.length + 1 }, (_, index) => word.slice(0, index) + word.slice(index + 1));
}
