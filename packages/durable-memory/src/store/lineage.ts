import { withoutVersion, type Outline } from "../note/model.js";

/** What a note is on a given day. */
export type Life = "live" | "settled" | "draft" | "superseded" | "retracted" | "expired" | "upcoming";

/** How some notes replace one another. */
export class Lineage<Note extends Outline> {
  readonly #claimedBy = new Map<string, Note[]>();
  #byId: Map<string, Note> | undefined;

  constructor(readonly notes: Note[]) {
    for (const note of notes) {
      if (note.status === "draft" || note.status === "retracted") continue;
      for (const old of note.supersedes) append(this.#claimedBy, old, note);
    }
  }

  get(id: string): Note | undefined {
    this.#byId ??= new Map(this.notes.toReversed().map((note) => [keyOf(note.id), note]));
    return this.#byId.get(keyOf(id));
  }

  /** Either note may record the link. A personal note cannot retire one of the team's. */
  successorOf(note: Note): Note | undefined {
    if (note.supersededBy !== undefined) return this.get(note.supersededBy);
    if (this.#claimedBy.size === 0) return undefined;
    return this.#claimedBy.get(keyOf(note.id))?.find(({ scope }) => scope === "team" || note.scope === scope);
  }

  /** The notes that replaced `note`, in order. It stops before it would repeat one. */
  successorsOf(note: Note): Note[] {
    const chain = new Set<Note>();
    for (let next = this.successorOf(note); next && !chain.has(next); next = this.successorOf(next))
      chain.add(next);
    return [...chain];
  }

  /** `isHistory` asks what was known then, so that a note written later is not yet there. */
  lifeOf(note: Note, date: string, isHistory = false): Life {
    if (note.status === "retracted" || note.status === "draft") return note.status;
    const start = note.validFrom ?? (isHistory ? note.created : undefined);
    if (start !== undefined && date < start) return "upcoming";

    const successor = this.successorOf(note);
    if (successor || note.status === "superseded" || note.supersededBy !== undefined) {
      const end = successor?.validFrom ?? (isHistory ? (note.supersededOn ?? successor?.created) : undefined);
      if (end === undefined || end <= date) return "superseded";
    }
    if (note.validUntil !== undefined && note.validUntil < date) return "expired";
    return note.resolvedBy === undefined ? "live" : "settled";
  }

  /** The note that speaks for `note` on a date: itself, the one that replaced it, or none. */
  standIn(note: Note, date: string, isHistory = false): Note | undefined {
    const life = this.lifeOf(note, date, isHistory);
    if (life !== "superseded") return life === "live" || life === "settled" ? note : undefined;
    const last = this.successorsOf(note).find((each) => this.lifeOf(each, date, isHistory) !== "superseded");
    return last && this.standIn(last, date, isHistory);
  }
}

export function keyOf(id: string): string {
  return /^[a-z\d-]*$/.test(id) ? id : withoutVersion(id).normalize("NFC").toLowerCase();
}

export function append<Item>(lists: Map<string, Item[]>, id: string, item: Item): void {
  const list = lists.get(keyOf(id));
  if (list) list.push(item);
  else lists.set(keyOf(id), [item]);
}
