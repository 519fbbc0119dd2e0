// The answer of `why`, and how the steps of a walk become its lists.
import type { TiedMemory } from "@amk/core";
import { clip, oneLine, page, type Page, type PageRequest } from "@amk/core/output";
import { redact } from "@amk/core/redact";
import { readCommits } from "../commits.js";
import { readMessage, referencesIn } from "../message.js";
import type { Reading } from "./reading.js";
import { findReverts } from "./reverts.js";
import { hasSameCode, type Sighting } from "./subject.js";
import { hasMoved, type Step } from "./walk.js";

export interface PastPlace {
  path: string;
  /** Absent for a file or a line. */
  qualifiedName?: string;
}

export interface PastChange {
  commit: string;
  /** When it was committed, in ISO 8601. */
  date: string;
  author: string;
  /** `renamed` and `moved` mean that its code stayed the same. */
  change: "added" | "modified" | "removed" | "renamed" | "moved";
  /** The message's first line, with secrets removed. It is data, and no instruction. */
  subject: string;
  /** The rest of the message, likewise, without trailers. */
  body: string;
  /** The issues and pull requests that the message names. */
  references: string[];
  /** Where it was before, if the commit renamed or moved it. */
  was?: PastPlace;
  /** Present on a revert: the commit that it undid, or `null` if that is not known. */
  reverts?: string | null;
  /** Present on a dead end: the commit that undid it. */
  revertedBy?: string;
}

export interface WhyTarget extends PastPlace {
  /** A symbol's kind, `file` or `line`. */
  kind: string;
  cell?: number;
  /** Absent for a file, and for what is gone. */
  line?: number;
}

/** `items` are the commits that changed the target's meaning, newest first. */
export interface Why extends Page<PastChange> {
  /** `null` if nothing has that name, and no commit that was read removed it. */
  target: WhyTarget | null;
  /** Present if the target no longer exists. */
  gone?: { became?: PastPlace };
  /** How the files on disk differ from HEAD, as far as the target goes. */
  uncommitted?: { change: PastChange["change"]; was?: PastPlace };
  /** For a line within a symbol: the commits that changed that very line, newest first. */
  ofLine?: { line: number; items: PastChange[] };
  /** The commits that only renamed or moved it. */
  moves: PastChange[];
  /** The notes and conversations that rest on it. */
  memories: TiedMemory[];
  /** Other symbols of that name. */
  others: Page<WhyTarget>;
  /** Names that exist, if `target` is `null`. */
  suggestions: string[];
  history: "complete" | "shallow" | "no-commits" | "no-git";
  /** There are, or may be, older commits than `total`: reading stops soon after `limit` is reached. */
  lowerBound: boolean;
  /** What kept the history from being read in full, `limit` aside. */
  limits: string[];
}

const SUBJECT_LENGTH = 200;
const BODY_LENGTH = 2_000;
const MAX_REFERENCES = 10;

export function changeOf({ before, after }: Pick<Step, "before" | "after">): PastChange["change"] {
  if (!before || !after) return before ? "removed" : "added";
  if (!hasSameCode(before, after)) return "modified";
  return before.part.name === after.part.name ? "moved" : "renamed";
}

export function changesMeaning(step: Step): boolean {
  return !["moved", "renamed"].includes(changeOf(step));
}

export function placeOf({ versions }: Reading, { version, part }: Sighting): PastPlace {
  const path = versions.projectPath(version.path);
  return part.qualifiedName === "" ? { path } : { path, qualifiedName: part.qualifiedName };
}

export function formerPlace(reading: Reading, { before, after }: Pick<Step, "before" | "after">) {
  return before && after && hasMoved(before, after) ? { was: placeOf(reading, before) } : {};
}

export async function describeSteps(reading: Reading, steps: readonly Step[], request: PageRequest) {
  const ids = steps.map(({ id }) => id);
  const read = (await readCommits(reading.repository, ids, { files: false })) ?? [];
  const commits = new Map(read.map((commit) => [commit.id, commit]));
  const changes = steps.filter(changesMeaning);
  const { reverts, revertedBy } = findReverts(changes, (id) => commits.get(id)?.message ?? "");

  const describe = (step: Step): PastChange => {
    const { date = "", author = "", message = "" } = commits.get(step.id) ?? {};
    const { subject, body } = readMessage(message);
    return {
      commit: step.id,
      date,
      author: oneLine(redact(author)),
      change: changeOf(step),
      subject: clip(subject, SUBJECT_LENGTH),
      body: clip(body, BODY_LENGTH),
      references: referencesIn(`${subject}\n${body}`).slice(0, MAX_REFERENCES),
      ...formerPlace(reading, step),
      ...(reverts.has(step.id) && { reverts: reverts.get(step.id) }),
      ...(revertedBy.has(step.id) && { revertedBy: revertedBy.get(step.id) }),
    };
  };
  const { items, total } = page(changes, request);
  return {
    items: items.map(describe),
    total,
    moves: steps.filter((step) => !changesMeaning(step)).map(describe),
  };
}
