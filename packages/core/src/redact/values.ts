// `$NAME`, `${NAME}`, `$(command)`, `%NAME%`, `%s`, `{name}`, `#{name}`, `<name>`, and what is already redacted.
const REFERENCE =
  /^(?:\$[A-Z_][A-Z\d_]*$|\$[a-z_][A-Za-z_:.]*$|%\w+%$|%[sv]$|%\(\w+\)s|[$#]?\{[\w{ }]|\$\(|<[\w -]+>|\[REDACTED)/;
const MASK = /^(?:[*xX.•…_#?-]+|your[\w -]*)$/i;

/** Whether `value` only stands for a secret that is kept elsewhere. */
export function isPlaceholder(value: string): boolean {
  return REFERENCE.test(value) || MASK.test(value);
}

/** Whether `value` reads as generated rather than as words: it keeps changing between digits and cases. */
export function looksGenerated(value: string): boolean {
  const sample = value.slice(0, 200);
  const pieces = sample.match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+/g) ?? [];
  const length = pieces.join("").length;
  return length >= 12 && pieces.length >= 4 && length / pieces.length < 3.4;
}

export function mixesLettersAndDigits(value: string): boolean {
  return /\d/.test(value) && /[A-Za-z]/.test(value);
}
