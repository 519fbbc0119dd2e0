// The kit's documents carry no markers, and teams write their own rules into its AGENTS.md. So its paragraphs are
// known by their digests, and every other paragraph stays.
import { digestOf } from "../../edits/part.js";
import digests from "./paragraphs.json" with { type: "json" };

const KNOWN = new Set(digests.join(" ").split(" "));
/** A text of the user's may share a paragraph or two with the kit's by chance. */
const MIN_PARAGRAPHS = 5;
/** A rule or a short heading is the kit's only among the kit's paragraphs. */
const MIN_LENGTH = 20;

export const paragraphDigest = (text: string): string =>
  digestOf(text.replace(/\s+/g, " ").trim()).slice(0, 8);

/** Splits a document into the kit's words and the rest. `undefined` if the kit did not write it. */
export function splitDocument(
  text: string,
  known: ReadonlySet<string> = KNOWN,
): { kit: string; rest: string } | undefined {
  const kit: string[] = [];
  const rest: string[] = [];
  let isAfterKit = true;
  for (const paragraph of text.split(/(?<=\n\r?\n)(?![\r\n])/)) {
    // The user may have added lines at its end.
    const lines = paragraph.split(/(?<=\n)/);
    const last = lines.findLastIndex((_, at) => known.has(paragraphDigest(lines.slice(0, at + 1).join(""))));
    const own = lines.slice(0, last + 1).join("");
    const isKits: boolean = last >= 0 && (isAfterKit || own.trim().length >= MIN_LENGTH);
    if (isKits) kit.push(own);
    rest.push(isKits ? paragraph.slice(own.length) : paragraph);
    isAfterKit = isKits;
  }
  return kit.length < MIN_PARAGRAPHS ? undefined : { kit: kit.join(""), rest: rest.join("") };
}
