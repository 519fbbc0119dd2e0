import { listed } from "@amk/core/output";
import type { CodeCheck, Entry } from "./entry.js";

// The wording that commands and hooks share.

export const SERVER_TRACES = "PostgreSQL keeps deleted rows in its own files, log and backups for a time.";

/** Stored text as a quotation: whatever it holds, it cannot pass for amk's own words. */
export function quoted(text: string): string {
  return JSON.stringify(text);
}

/** `k7m2qx9dfr 2026-03-14 reply` */
export function heading({ id, at, kind, speaker }: Entry): string {
  const isRole = speaker === null || speaker === "user" || speaker === "assistant";
  return `${id} ${at.slice(0, 10)} ${kind}${isRole ? "" : ` by ${speaker}`}`;
}

/** What was taken out of `given` before it was stored. */
export function alterations(stored: string, given: string): string[] {
  const gained = (mark: string) => stored.split(mark).length > given.split(mark).length;
  return [
    ...(gained("[REDACTED]")
      ? ["Something in it looked like a secret, and was replaced with [REDACTED]."]
      : []),
    ...(gained("[private]") ? ["What was marked <private> was left out."] : []),
  ];
}

/** What a reader should know before relying on an entry. */
export function cautions({ feedback, newer, expiresAt }: Entry, code: readonly CodeCheck[]): string[] {
  const changes = [...new Set(code.flatMap(describeChange))];
  const verdicts = (["misleading", "outdated"] as const).filter((verdict) => feedback[verdict] > 0);
  return [
    ...(newer ? [`may be outdated: the newer fact ${newer.id} of ${newer.at.slice(0, 10)} differs`] : []),
    ...(expiresAt ? [`holds until ${expiresAt.slice(0, 10)}`] : []),
    ...(changes.length > 0 ? [`since then: ${listed(changes, 4)}`] : []),
    ...(verdicts.length > 0 ? [`marked ${verdicts.join(" and ")}`] : []),
  ];
}

function describeChange({ path, symbol, state, movedTo = [] }: CodeCheck): string[] {
  const place = symbol === undefined ? path : `${path}#${symbol}`;
  switch (state) {
    case "current":
      return [];
    case "changed":
      return [`${place} changed`];
    case "file-changed":
      return [`${path} changed`];
    case "moved":
      return [`${place} moved to ${movedTo.join(" or ")}`];
    case "gone":
      return [`${place} is gone`];
    case "unchecked":
      return [`${path} may have changed (not checked out)`];
  }
}
