import { stripVTControlCharacters } from "node:util";
import { clip, oneLine } from "@amk/core/output";
import { redact } from "@amk/core/redact";
import { withoutPrivate } from "./private-tags.js";

const MAX_LABEL_LENGTH = 500;
// oxlint-disable-next-line no-control-regex -- they are what it removes
const CONTROL_CHARACTERS = /[\u0000-\u0008\u000b-\u001f\u007f-\u009f\ufeff]/g;

/** Text as it may be stored. Cut it afterwards, since half a secret no longer looks like one. */
export function cleanText(raw: string): string {
  return withoutSecrets(raw).trim();
}

/** A session's name, a speaker, a tag or a source, as it may be stored. */
export function cleanLabel(raw: string): string {
  return clip(oneLine(withoutSecrets(raw)), MAX_LABEL_LENGTH);
}

/** For text that must come back as it was given, but for its secrets. */
export function cleanVerbatim(raw: string): string {
  const plain = toPlain(raw);
  const cleaned = redact(withoutPrivate(plain));
  if (cleaned === plain) return raw;
  // Line endings and colours stay too, unless one of them hid a secret.
  const faithful = plain === raw ? cleaned : redact(withoutPrivate(raw));
  return toPlain(faithful) === cleaned ? faithful : cleaned;
}

const withoutSecrets = (raw: string) => redact(withoutPrivate(toPlain(raw)));

function toPlain(raw: string): string {
  // Colour codes go first: one beside a token would hide where the token starts.
  const uncoloured = raw.includes("\u001b") ? stripVTControlCharacters(raw) : raw;
  return uncoloured.toWellFormed().replace(/\r\n?/g, "\n").replace(CONTROL_CHARACTERS, "");
}
