import { AmkError } from "@amk/core";
import { idFromName } from "../note/ids.js";
import { withoutVersion, type Note } from "../note/model.js";
import type { NoteFile } from "../note/parse.js";
import type { BrokenFile, Shelf } from "./shelf.js";

/** What a note is on a given day. */
export type Life = "live" | "settled" | "draft" | "superseded" | "retracted" | "expired" | "upcoming";

const MIN_PART_LENGTH = 4;

/** The notes of some shelves, as their files are now, and how they replace one another. */
export class Notebook {
  readonly files: NoteFile[];
  readonly broken: BrokenFile[];
  readonly #byId = new Map<string, NoteFile[]>();
  readonly #claimedBy = new Map<string, Note[]>();

  constructor(shelves: readonly Shelf[]) {
    const loaded = shelves.map((shelf) => shelf.load());
    this.files = loaded.flatMap(({ files }) => files);
    this.broken = loaded.flatMap(({ broken }) => broken);
    for (const file of this.files) {
      const { id, supersedes, status } = file.note;
      append(this.#byId, id, file);
      if (status === "draft" || status === "retracted") continue;
      for (const old of supersedes) append(this.#claimedBy, old, file.note);
    }
  }

  get notes(): Note[] {
    return this.files.map(({ note }) => note);
  }

  /** More than one only when ids collide. Case does not tell ids apart, as it does not files on some systems. */
  withId(id: string): NoteFile[] {
    return this.#byId.get(keyOf(id)) ?? [];
  }

  get(id: string): Note | undefined {
    return this.withId(id)[0]?.note;
  }

  /** The one note that an id, a citation, a path, or the start or end of an id names. */
  require(reference: string): NoteFile {
    const wanted = keyOf(reference.trim());
    const isPart = (id: string) =>
      wanted.length >= MIN_PART_LENGTH && (id.startsWith(wanted) || id.endsWith(wanted));
    const isPath = ({ path }: { path: string }) => keyOf(path) === wanted;
    const exact = [...this.withId(wanted), ...this.files.filter(({ note }) => isPath(note))];

    const broken = this.broken.find((file) => isPath(file) || keyOf(idFromPath(file.path)) === wanted);
    if (broken && exact.length === 0) {
      throw new AmkError("note_unreadable", `${broken.path}:${broken.line}: ${broken.message}`, {
        hint: broken.omission
          ? `To mend that, ${broken.omission.fix}.`
          : "Mend the file in an editor. amk does not rewrite a note that it cannot read.",
      });
    }
    const [only, ...others] =
      exact.length > 0 ? exact : this.files.filter(({ note }) => isPart(keyOf(note.id)));
    if (only && others.length === 0) return only;
    if (!only) {
      throw new AmkError("note_not_found", `There is no note ${JSON.stringify(reference)}.`, {
        hint: this.broken[0]
          ? `It may be in ${this.broken[0].path}, which cannot be read. ${this.broken[0].message}`
          : '"amk notes list --all" shows the ids.',
      });
    }
    const paths = [only, ...others.slice(0, 4)].map(({ note }) => note.path);
    throw new AmkError("ambiguous_note", `${JSON.stringify(reference)} names ${others.length + 1} notes.`, {
      kind: "usage",
      hint: `Name one by its path: ${paths.join(", ")}`,
    });
  }

  /** Either note may record the link. A personal note cannot retire one of the team's. */
  successorOf(note: Note): Note | undefined {
    if (note.supersededBy !== undefined) return this.get(note.supersededBy);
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
}

function keyOf(id: string): string {
  return withoutVersion(id).normalize("NFC").toLowerCase();
}

function idFromPath(path: string): string {
  return idFromName(path.replace(/^.*[/\\]|\.\w+$/g, ""));
}

function append<Item>(lists: Map<string, Item[]>, id: string, item: Item): void {
  const list = lists.get(keyOf(id));
  if (list) list.push(item);
  else lists.set(keyOf(id), [item]);
}
