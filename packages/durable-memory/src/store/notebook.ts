import { AmkError } from "@amk/core";
import { idFromName } from "../note/ids.js";
import type { Note } from "../note/model.js";
import type { NoteFile } from "../note/parse.js";
import { append, keyOf, Lineage } from "./lineage.js";
import type { BrokenFile, Shelf } from "./shelf.js";

const MIN_PART_LENGTH = 4;

/** The notes of some shelves, as their files are now, and how they replace one another. */
export class Notebook extends Lineage<Note> {
  readonly files: NoteFile[];
  readonly broken: BrokenFile[];
  readonly #byId = new Map<string, NoteFile[]>();

  constructor(shelves: readonly Shelf[]) {
    const loaded = shelves.map((shelf) => shelf.load());
    const files = loaded.flatMap((each) => each.files);
    super(files.map(({ note }) => note));
    this.files = files;
    this.broken = loaded.flatMap(({ broken }) => broken);
    for (const file of files) append(this.#byId, file.note.id, file);
  }

  /** More than one only when ids collide. Case does not tell ids apart, as it does not files on some systems. */
  withId(id: string): NoteFile[] {
    return this.#byId.get(keyOf(id)) ?? [];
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
}

function idFromPath(path: string): string {
  return idFromName(path.replace(/^.*[/\\]|\.\w+$/g, ""));
}
