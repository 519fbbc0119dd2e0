import type { Notes } from "../../src/snapshot.js";
import { isInside, type Atlas, type Region } from "./atlas.js";

export type Note = Notes["items"][number];
export type Finding = Note["findings"][number];

/** The colours that carry a meaning, the gravest first. */
export const TONES = ["bad", "warn", "changed", "added", "near", "far", "test", "good", "plain"] as const;
export type Tone = (typeof TONES)[number];

const HEALTH: Record<Note["freshness"], { label: string; tone: Tone }> = {
  current: { label: "current", tone: "good" },
  changed: { label: "stale", tone: "warn" },
  gone: { label: "code gone", tone: "bad" },
  unchecked: { label: "unchecked", tone: "plain" },
  unanchored: { label: "unanchored", tone: "plain" },
};

export const isLive = (note: Note): boolean => note.status === "live";
export const isStale = (note: Note): boolean => isLive(note) && ["changed", "gone"].includes(note.freshness);

const errorsOf = ({ findings }: Note) => findings.filter(({ severity }) => severity === "error");

/** Whether it is stale, or `notes check` fails it for another reason. */
export const needsLook = (note: Note): boolean => isStale(note) || errorsOf(note).length > 0;

const FAULTS: Record<string, string> = {
  "review-overdue": "review overdue",
  "hazard-control": "unguarded",
  "dead-end-evidence": "no evidence",
  "conflicting-values": "conflicts",
  "anchor-gone": "code gone",
  "anchor-unstamped": "unconfirmed",
  "not-checked": "unchecked",
};

/** What became of a note's code matters only while the note stands. */
export function healthOf(note: Note): { label: string; tone: Tone } {
  const [error] = errorsOf(note);
  if (error && !isStale(note)) return { label: FAULTS[error.rule] ?? "fails the check", tone: "bad" };
  return isLive(note) ? HEALTH[note.freshness] : { label: note.status, tone: "plain" };
}

export function regionsOf(atlas: Atlas, { anchors, appliesTo }: Note): Region[] {
  // An unchecked anchor may lie in another repository.
  const local = anchors.filter(({ state }) => state !== "unchecked");
  return [...new Set([...local, ...appliesTo].map(({ spot }) => atlas.nearest(spot)))];
}

export function notesIn(atlas: Atlas, notes: readonly Note[], region: Region): Note[] {
  return notes.filter((note) => regionsOf(atlas, note).some((each) => isInside(each, region)));
}

export function gravestFirst(notes: readonly Note[]): Note[] {
  const rank = (note: Note) => (isLive(note) ? TONES.indexOf(healthOf(note).tone) : TONES.length);
  return notes.toSorted((a, b) => rank(a) - rank(b));
}
