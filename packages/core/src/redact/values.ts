// `$NAME`, `${NAME}`, `$(command)`, `%NAME%`, `%s`, `{name}`, `#{name}`, `<name>`, and what is already redacted.
const REFERENCE =
  /^(?:\$[A-Z_][A-Z\d_]*$|\$[a-z_][A-Za-z_:.]*$|%\w+%$|%[sv]$|%\(\w+\)s|[$#]?\{[\w{ }]|\$\(|<[\w -]+>|\[REDACTED)/;
const MASK = /^(?:[*xX.•…_#?-]+|your[\w -]*)$/i;

export const TYPE_OR_CONSTANT =
  /^(?:str|string|bytes?|text|int|number|bool|boolean|any|unknown|object|optional|required|none|null|nil|undefined|true|false|yes|no|value|read|write|-?0x[\da-f]{1,8}|(?:u?int|float|base|sha|utf|u|i)\d{1,3}(?:_t|array|url)?)$/i;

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
