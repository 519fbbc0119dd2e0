import { oneLine, printable } from "@amk/core/output";
import { redact } from "@amk/core/redact";

/** Lines that name people or tools, and give no reason. */
const TRAILER = /^(?:[\w-]+-by|change-id|git-svn-id|cc):.*$|^\(cherry picked from commit \w+\)$/gim;

/** A commit's message with its secrets removed, as its first line and the rest. */
export function readMessage(message: string): { subject: string; body: string } {
  const text = printable(redact(message)).trim();
  const [subject = ""] = text.split("\n", 1);
  return { subject: oneLine(subject), body: text.slice(subject.length).replace(TRAILER, "").trim() };
}

/** The commits that a message says it reverts. An id may be shortened. */
export function revertedIds(message: string): string[] {
  const claims = message.matchAll(/\brevert(?:s|ed|ing)?(?: commit)?:?\s+([\da-f]{7,64})\b/gi);
  return [...claims].map(([, id = ""]) => id.toLowerCase());
}

export function callsItselfRevert(subject: string): boolean {
  return /^revert\b/i.test(subject);
}

const TRACKER_KEY = String.raw`[A-Z][A-Z\d]{1,9}-\d+\b(?![.-]\d)`;
const REFERENCE = new RegExp(
  [
    String.raw`https?://[^\s)>"']+/(?:issues|pull|pulls|merge_requests|browse|ticket)/(?:[A-Z]+-)?\d+`,
    String.raw`(?<![\w&/])(?:[\w.-]{1,100}/[\w.-]{1,100})?#[1-9]\d{0,6}\b`,
    String.raw`\b(?:gh|GH)-\d+\b`,
    // A tracker's key looks like the name of a standard, so it counts only where keys are written.
    String.raw`(?<=^|[[(]|\d, |\b(?:[Ff]ix|[Cc]los|[Rr]esolv|[Rr]ef|[Ss]ee|[Ii]ssue|[Tt]icket|[Jj]ira|feat|chore)\w{0,8}:? )${TRACKER_KEY}`,
    String.raw`\b${TRACKER_KEY}(?=[\])]?$|:)`,
    String.raw`\bCVE-\d{4}-\d+`,
    String.raw`(?<=\b[Ii]ssue )\d+\b`,
  ].join("|"),
  "gm",
);
/** These have the shape of a tracker's key. */
const STANDARD =
  /^(?:UTF|UCS|SHA|ISO|RFC|PEP|AES|RSA|CRC|IEEE|ECMA|ES|HTTP|TLS|GPT|GPL|BSD|UTC|GMT|X|CP|BCP)-/;

/** The issues and pull requests that a message names, such as `#12`, `SHOP-7` or an address. */
export function referencesIn(text: string): string[] {
  const found = (text.match(REFERENCE) ?? []).filter((each) => !STANDARD.test(each));
  return [...new Set(found.map((each) => each.replace(/^(?=\d+$)/, "#")))];
}
