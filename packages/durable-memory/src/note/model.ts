export const KINDS = ["decision", "dead-end", "convention", "hazard", "story", "guide"] as const;
export type Kind = (typeof KINDS)[number];

export const PROVENANCES = ["verified", "stated", "assumption"] as const;
export type Provenance = (typeof PROVENANCES)[number];

export const STATUSES = ["active", "draft", "superseded", "retracted"] as const;
export type Status = (typeof STATUSES)[number];

export const SCOPES = ["team", "personal"] as const;
export type Scope = (typeof SCOPES)[number];

export const OUTCOMES = ["helped", "departed", "misled"] as const;
export type Outcome = (typeof OUTCOMES)[number];

/** The version of the file format. */
export const FORMAT = 1;

/** What a story took from an earlier note. */
export interface Reuse {
  /** `id@version`. */
  note: string;
  outcome: Outcome;
  quote: string;
}

/** A note's front matter. Each field is spelt in snake case there. Dates are `YYYY-MM-DD`. */
export interface Fields {
  id: string;
  kind: Kind;
  title: string;
  status: Status;
  provenance: Provenance;
  created?: string;
  author?: string;
  evidence: string[];
  tags: string[];
  /** The repositories that it concerns, by folder name. A personal note's anchors lie in the first. */
  repos: string[];
  /** For a personal note: what tells the first of `repos` from other repositories of that name. */
  repoIds: string[];
  related: string[];
  validFrom?: string;
  /** The last day on which it holds. */
  validUntil?: string;
  reviewBy?: string;
  key?: string;
  value?: string;
  /** Notes that give the same key another value on purpose. */
  coexistsWith: string[];
  coexistsWhy?: string;
  owner?: string;
  enforcement?: string;
  /** What settled a dead end. */
  resolvedBy?: string;
  /** Why a dead end holds although the change that brought it also changed its code. */
  stillHolds?: string;
  supersedes: string[];
  supersededBy?: string;
  supersededOn?: string;
  retractedBecause?: string;
  /** The reason why the gate should let personal data pass. */
  allowPersonalData?: string;
  /** The reason why the gate should let text pass that reads as an override of an agent's instructions. */
  allowInstructions?: string;
  reused: Reuse[];
  /** Where it bears, whatever that code becomes. */
  appliesTo: string[];
  /** The code that it rests on: a glob, a file or `path#symbol`. */
  anchors: string[];
  /** What each anchor's code was when the note was last confirmed. */
  stamps: Record<string, string>;
}

export type FieldName = keyof Fields;

export interface Note extends Fields {
  body: string;
  /** Changes with what the note says, and not when it is confirmed. A note is cited as `id@version`. */
  version: string;
  scope: Scope;
  /** Relative to the root for a team note, and absolute for a personal one. */
  path: string;
  /** The fields that its file should have and lacks. */
  missing: FieldName[];
}

export const OUTLINE_FIELDS = [
  "id",
  "kind",
  "status",
  "created",
  "validFrom",
  "validUntil",
  "resolvedBy",
  "supersedes",
  "supersededBy",
  "supersededOn",
  "repos",
  "repoIds",
  "anchors",
  "appliesTo",
] as const;

/** What decides whether a note is live, and where it bears. */
export type Outline = Pick<Note, "scope" | (typeof OUTLINE_FIELDS)[number]>;

export function citation({ id, version }: Pick<Note, "id" | "version">): string {
  return `${id}@${version}`;
}

export function withoutVersion(cited: string): string {
  return cited.replace(/@[\da-f]+$/, "");
}

export function placesOf({ anchors, appliesTo }: Outline): string[] {
  return [...anchors, ...appliesTo];
}
