import { describeAnchor } from "@amk/core/anchors";
import { clip } from "@amk/core/output";
import { redact } from "@amk/core/redact";
import type { NoteFreshness } from "./anchors/freshness.js";
import { describeUnclaimed } from "./anchors/repository.js";
import type { Note } from "./note/model.js";

const TITLE_LENGTH = 160;

/** Stored text as a quotation: whatever it holds, it cannot pass for amk's own words. */
export function quoted(text: string): string {
  return JSON.stringify(text);
}

/** A claim's value, unless its key or its shape shows it to be a secret. */
export function safeValue({ key, value }: Pick<Note, "key" | "value">): string | undefined {
  return value && redact(`${key} = ${value}`).replace(/^.*? = /, "");
}

/** `decision (assumption) "Refunds close after 90 days"` */
export function headline(
  note: Pick<Note, "kind" | "title" | "provenance" | "scope">,
  ...more: string[]
): string {
  const remarks = [note.provenance, note.scope, ...more].filter(
    (each) => !["stated", "team", "live"].includes(each),
  );
  return `${note.kind}${remarks.length > 0 ? ` (${remarks.join(", ")})` : ""} ${quoted(clip(note.title, TITLE_LENGTH))}`;
}

/** `§ Lessons: "Retrying starved the pool."` */
export function describePassage(section: string, sentence: string): string {
  return [section && `§ ${clip(section, 80)}:`, sentence && quoted(sentence)].filter(Boolean).join(" ");
}

/** What is wrong with a note's anchors; empty if nothing is. */
export function troubleWith({ code }: NoteFreshness): string {
  const troubles = code
    .filter(({ state }) => state !== "current")
    .map((each) => clip(describeAnchor(each), 200));
  return troubles.slice(0, 2).join("; ") + (troubles.length > 2 ? `; and ${troubles.length - 2} more` : "");
}

export function describeFreshness(checked: NoteFreshness & { id?: string; unclaimed?: true }): string {
  if (checked.unclaimed) return describeUnclaimed(checked.id ?? "ID");
  switch (checked.freshness) {
    case "current":
      return "code unchanged";
    case "unanchored":
      return "not tied to code";
    case "unchecked":
      return troubleWith(checked);
    default:
      return `STALE: ${troubleWith(checked)}`;
  }
}
