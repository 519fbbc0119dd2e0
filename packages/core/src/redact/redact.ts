import { assignments, sqlPasswords } from "./assignments.js";
import { columns } from "./columns.js";
import { credentials } from "./credentials.js";
import { namedValues } from "./names.js";
import { neighbours } from "./neighbours.js";
import { privateKeys } from "./private-keys.js";
import type { Rule } from "./rule.js";
import { sentences } from "./sentences.js";
import { tokenFormats } from "./token-formats.js";

// The surest go first, so that a looser rule cannot take half of a secret and hide the rest from them.
const RULES: readonly Rule[] = [
  privateKeys,
  tokenFormats,
  ...credentials,
  sqlPasswords,
  namedValues([...assignments, ...neighbours, ...sentences]),
  columns,
];

/** One pattern for all the cues is quicker to run and far slower to compile, so it is made only for many texts. */
let anyCue: RegExp | undefined;
let texts = 0;
const FEW_TEXTS = 50;

/**
 * Replaces each secret in `text` with `[REDACTED]`: known token formats, private keys, passwords in URLs and
 * commands, authorization headers, and values beside secret-like names. Takes linear time.
 */
export function redact(text: string): string {
  if (++texts === FEW_TEXTS)
    anyCue = new RegExp([...new Set(RULES.map((rule) => rule.cue.source))].join("|"), "i");
  if (anyCue?.test(text) === false) return text;
  return RULES.reduce((result, rule) => (rule.cue.test(result) ? rule.apply(result) : result), text);
}
