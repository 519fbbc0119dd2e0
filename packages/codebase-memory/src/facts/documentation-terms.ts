import { redact } from "@amk/core/redact";
import { STEM_PREFIX, stemTerms, tokenize } from "@amk/core/search";
import { DOCUMENTATION_LENGTH, documentationAt, openingOf } from "./documentation.js";

/** Examples and tags follow the description. They are left out, because their words would outnumber its own. */
const AFTER_DESCRIPTION = /```|>>>|^[ \t*/]*@\w/m;

/** What the index keeps of documentation that has no place in the file's text. A space marks it as terms. */
export function storedTerms(documentation: string): string {
  if (documentation === "") return "";
  return termsOf(documentation)
    .map((term) => ` ${term}`)
    .join("");
}

/** The search terms of a symbol's stored documentation. `text` is that of its file. */
export function documentationTerms(stored: string, text: string): string[] {
  if (stored === "") return [];
  return stored.startsWith(" ") ? stored.slice(1).split(" ") : termsOf(documentationAt(stored, text));
}

function termsOf(documentation: string): string[] {
  const [description = ""] = openingOf(documentation).split(AFTER_DESCRIPTION, 1);
  // The words are sorted, so that the comment cannot be read back from the index.
  const text = redact(description).slice(0, DOCUMENTATION_LENGTH);
  const stems = new Set(stemTerms(text));
  // The prefix alone marks a comment that is not in English.
  return [...tokenize(text), ...(stems.size > 0 ? [STEM_PREFIX, ...stems] : [])].filter(Boolean).sort();
}
