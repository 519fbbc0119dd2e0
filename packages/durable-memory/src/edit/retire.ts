import { readNotebook, type Context } from "../context.js";
import { invalid, requireText } from "../errors.js";
import type { Note } from "../note/model.js";
import type { NoteFile } from "../note/parse.js";
import { dropCopies } from "../reuse/quotes.js";
import { eraseStaleVectors } from "../search/vector-files.js";
import type { Notebook } from "../store/notebook.js";
import { Changes } from "./changes.js";
import { reportOne, type Saved } from "./saved.js";

/** Marks `old` as replaced by `next`, unless that would leave a dangling link or a loop. */
export function retire(
  context: Context,
  changes: Changes,
  notebook: Notebook,
  old: NoteFile,
  next: Note,
): void {
  const { id, scope } = old.note;
  if (next === old.note || notebook.successorsOf(next).includes(old.note))
    throw invalid(
      `That would make a loop: ${next.id} is ${id}, or is superseded by it.`,
      "Name a newer note.",
    );
  if (next.status === "retracted" || next.status === "draft")
    throw invalid(`The status of ${next.id} is ${next.status}.`, "Name an active note.");
  if (scope === "team" && next.scope === "personal")
    throw invalid("A personal note cannot replace one of the team's.", "Make it a team note first.");

  const current = notebook.successorOf(old.note);
  if (current && current !== next && current.status === "active")
    throw invalid(`${id} is already superseded by ${current.id}.`, `Supersede ${current.id} instead.`);
  changes.edit(old, { status: "superseded", supersededBy: next.id, supersededOn: context.today });
}

export async function supersede(context: Context, oldId: string, nextId: string): Promise<Saved> {
  const notebook = readNotebook(context);
  const [old, next] = [notebook.require(oldId), notebook.require(nextId)];
  const changes = new Changes(context);
  retire(context, changes, notebook, old, next.note);
  // A team note must not link to one that the team cannot see.
  if (old.note.scope === next.note.scope)
    changes.edit(next, { supersedes: [...new Set([...next.note.supersedes, old.note.id])] });
  changes.apply();
  return reportOne(context, old.note.path);
}

export async function retract(context: Context, id: string, because: string): Promise<Saved> {
  const file = readNotebook(context).require(id);
  const changes = new Changes(context);
  changes.edit(file, { status: "retracted", retractedBecause: requireText(because, "reason") });
  changes.apply();
  return reportOne(context, file.note.path);
}

export interface Removal {
  id: string;
  path: string;
  /** False for a preview. */
  removed: boolean;
  /** The notes whose links to it are dropped or passed on. */
  relinked: string[];
}

/** Deletes a note and amk's copies of it. What it replaced passes to its own successor, or else lives again. */
export async function remove(context: Context, id: string, isPreview: boolean): Promise<Removal> {
  const notebook = readNotebook(context);
  const { note } = notebook.require(id);
  const changes = new Changes(context);
  changes.remove(note);

  const isOnlyHolder = notebook.withId(note.id).length === 1;
  const isReplaced = (other: Note) => notebook.successorOf(other) === note;
  const linksTo = ({ note: other }: NoteFile) =>
    other !== note && (isReplaced(other) || other.supersedes.includes(note.id));
  const linked = isOnlyHolder ? notebook.files.filter(linksTo) : [];
  const heir = notebook.successorOf(note)?.id;
  for (const file of linked) {
    const supersedes = file.note.supersedes.filter((old) => old !== note.id);
    const revived = { status: undefined, supersededBy: undefined, supersededOn: undefined };
    const isRevived = heir === undefined && ["active", "superseded"].includes(file.note.status);
    const passedOn = !isReplaced(file.note) ? {} : isRevived ? revived : { supersededBy: heir };
    changes.edit(file, {
      ...(supersedes.length < file.note.supersedes.length && { supersedes }),
      ...passedOn,
    });
  }

  if (!isPreview) {
    changes.apply();
    dropCopies(context, note);
    await eraseStaleVectors(context);
  }
  return { id: note.id, path: note.path, removed: !isPreview, relinked: linked.map((file) => file.note.id) };
}
