import { stripVTControlCharacters } from "node:util";
import { clip, oneLine } from "@amk/core/output";
import { redact } from "@amk/core/redact";

export const PRIVATE_MARK = "[private]";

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

function withoutSecrets(raw: string): string {
  // Colour codes go first: one beside a token would hide where the token starts.
  const uncoloured = raw.includes("\u001b") ? stripVTControlCharacters(raw) : raw;
  const plain = uncoloured.toWellFormed().replace(/\r\n?/g, "\n").replace(CONTROL_CHARACTERS, "");
  return redact(withoutPrivate(plain));
}

/** A tag alone in backticks is being talked about. Other code is matched so that backticks pair up rightly. */
const CODE_OR_TAG = /`<\/?private>`|`[^`<\n]{1,200}`|<(\/?)private(?:\s[^<>]{0,200})?>/gi;

/** Replaces each `<private>` passage. They may nest, and one that is never closed runs to the end. */
function withoutPrivate(text: string): string {
  let result = "";
  let depth = 0;
  let publicFrom = 0;
  for (const tag of text.matchAll(CODE_OR_TAG)) {
    if (tag[1] === undefined) continue;
    if (tag[1] === "") {
      if (depth++ === 0) result += text.slice(publicFrom, tag.index) + PRIVATE_MARK;
    } else if (depth > 0 && --depth === 0) {
      publicFrom = tag.index + tag[0].length;
    }
  }
  return depth > 0 ? result : result + text.slice(publicFrom);
}
