import { isSureName, type Found } from "./names.js";
import { isPlaceholder, looksGenerated, mixesLettersAndDigits, TYPE_OR_CONSTANT } from "./values.js";

// Whether the value beside a secret's name is a secret. The looser the tie between them, the more is asked of it.

const ABOUT_SECRETS = /pass(?:word|wd|phrase)|secret|token|credential|(?:^|[^a-z])key|[a-z]Key/i;

/** A field's name, a label or a message, such as `"api_key"` or `"Enter your password"`, and not a value. */
export function describesSecret(value: string): boolean {
  if (isSureName(value)) return true;
  return /^[A-Za-z_ .,:!?'/-]+\d?$/.test(value) && ABOUT_SECRETS.test(value) && !looksGenerated(value);
}

/** For a string that is given to the name. */
export function isSecretLiteral(value: string, { name }: Pick<Found, "name">): boolean {
  // A leading space or comma shows that the quote closed a string, as in `"password: " + value`.
  const isBetweenStrings = /^[\s,;)]/.test(value) || (value.startsWith("+") && !looksGenerated(value));
  if (isPlaceholder(value) || describesSecret(value) || isBetweenStrings) return false;
  if (name.isSure) return value.length >= 3 && !TYPE_OR_CONSTANT.test(value);
  return (
    !/\s/.test(value) && (looksGenerated(value) || (value.length >= 8 && /[a-z]\d\d|\d[a-z]/i.test(value)))
  );
}

export const isSpokenSecret = (value: string) =>
  !isPlaceholder(value) &&
  !TYPE_OR_CONSTANT.test(value) &&
  value.length >= 6 &&
  (mixesLettersAndDigits(value) || looksGenerated(value));

/** What documents put beside a secret's name instead: a variable, a path, a column's type or an algorithm. */
const DESCRIPTION =
  /^(?:[A-Z][A-Z\d]*(?:_[A-Z\d]+)+$|[/~.]|https?:|(?:n?varchar|argon|pbkdf|oauth|aes|rsa|sha|utf|[hre]s|ed)-?\d[\w-]{0,10}$)/;

export const isDocumentedSecret = (value: string) =>
  isSpokenSecret(value) &&
  !DESCRIPTION.test(value) &&
  (looksGenerated(value) || !DESCRIPTION.test(value.toLowerCase()));

/** Words with a digit that sentences about secrets are full of. */
const TECHNICAL_WORD = new RegExp(
  [
    String.raw`^(?:v?\d+(?:\.\d+)+|\d+(?:st|nd|rd|th)$|\d+[-/]?(?:bits?|bytes?|char\w*|digits?|sec\w*|min\w*|hours?|days?|ms)\b)`,
    String.raw`^(?:pkcs|rfc|cve|iso|tls|ssl|ipv|md|base|ecdsa|secp|curve|chacha|hmac|sha|http/|fido|python|[px](?=-?\d{3}))[-#v]?\d[\w.-]{0,12}$`,
    String.raw`^\d{4}-\d\d-\d\d|^[\w.+-]+@[\w-]+\.[a-z]{2}|://|^--?[a-z]`,
    // A file, a host or a member, perhaps with a line or a port.
    String.raw`^[\w/@-]+(?:\.[a-z_][\w-]*)+(?:[:#/][\w./:-]*)?$`,
  ].join("|"),
  "i",
);
/** An issue's key, a place in a file, or a name in code such as `parseV2Header` or `user_2_name`. */
const IDENTIFIER =
  /^[A-Z]{2,10}-\d+$|^[\w/-]+:\d+$|^[a-z]{2,}[A-Za-z\d]*[A-Z][a-z]{2,}\d*$|^[A-Z][a-z]+\d(?:Secret|Token|Key)$|^[a-z]+(?:_[a-z]*\d*)+$/;

/** For a word that only stands near the name, as in a sentence or a list of arguments. */
export function isSecretNeighbour(value: string, { name }: Pick<Found, "name">): boolean {
  if (value.length > 200) return looksGenerated(value) && !value.includes("://");
  if (!isDocumentedSecret(value) || describesSecret(value) || !/\d/.test(value)) return isIssued(value);
  if (TECHNICAL_WORD.test(value) || IDENTIFIER.test(value)) return isIssued(value);
  return (
    name.isSure || looksGenerated(value) || (value.length >= 10 && /\d\d.*[a-z]|\d[a-z]+\d/i.test(value))
  );
}

/** Whether the value is so plainly random that any name in its sentence gives it away. A commit's hash is not. */
export function isIssued(value: string): boolean {
  const sample = value.slice(0, 200);
  if (sample.length < 16 || !/^[\w+/=~.-]+$/.test(sample) || !looksGenerated(sample)) return false;
  // Names in code are made of words, and so change between the cases much less often.
  const changes = sample.match(/[a-z][A-Z\d]|[A-Z]\d|\d[A-Za-z]/g)?.length ?? 0;
  return /[a-z]/.test(sample) && /[A-Z]/.test(sample) && changes >= sample.length / 5;
}
