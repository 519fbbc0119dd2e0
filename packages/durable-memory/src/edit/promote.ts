import { AmkError, isAmkError } from "@amk/core";
import { stampAnchors } from "@amk/core/anchors";
import { clip } from "@amk/core/output";
import {
  describeUnclaimed,
  isForThisRepository,
  isUnclaimed,
  otherRepositoryName,
} from "../anchors/repository.js";
import { readNotebook, type Context } from "../context.js";
import { invalid } from "../errors.js";
import { dangersIn, isExcused, type Danger } from "../gate/safety.js";
import { sentencesOf } from "../note/markdown.js";
import type { NoteFile } from "../note/parse.js";
import type { Notebook } from "../store/notebook.js";
import { add, type NewNote } from "./add.js";
import { Changes } from "./changes.js";
import { publicCopy } from "./public-copy.js";
import { reportOne, type Saved } from "./saved.js";

/** These apply to a session entry. A personal note moves as it is. */
export type Promotion = Partial<Pick<NewNote, "kind" | "title" | "scope" | "anchors" | "evidence" | "cwd">>;

const TITLE_LENGTH = 100;

/** Moves a personal note to the team, or makes a note of an entry in session memory. */
export async function promote(context: Context, id: string, input: Promotion): Promise<Saved> {
  const notebook = readNotebook(context);
  let file: NoteFile;
  try {
    file = notebook.require(id);
  } catch (error) {
    if (isAmkError(error) && error.code === "note_not_found") return fromEntry(context, id, input);
    throw error;
  }
  if ([input.kind, input.title, input.anchors, input.evidence].some((given) => given !== undefined))
    throw invalid("A personal note is promoted as it is.", "Promote it, then edit or confirm it.");
  return toTeam(context, notebook, file);
}

async function toTeam(context: Context, notebook: Notebook, file: NoteFile): Promise<Saved> {
  const { note } = file;
  if (note.scope === "team")
    throw invalid(`${note.id} is a team note already.`, "There is nothing to promote.");
  if (isUnclaimed(context, note))
    throw invalid(`${note.id} cannot be promoted: ${describeUnclaimed(note.id)}`, "Then promote it.");
  if (!isForThisRepository(context, note) && note.anchors.length + note.appliesTo.length > 0)
    throw invalid(
      `${note.id} is anchored in ${otherRepositoryName(context, note)}.`,
      "Promote it from that repository.",
    );

  const { text, cuts } = publicCopy(context, notebook, file, new Set([note.id]));
  const changes = new Changes(context);
  const { path } = changes.create("team", note.id, text).note;
  const danger = dangersIn(text).find((each) => !isExcused(each, note));
  if (danger) {
    const excuse = danger.rule === "personal-data" ? "allow_personal_data" : "allow_instructions";
    throw unfitForTeam(note.id, danger, `Take it out of ${note.path}, or add "${excuse}: REASON" there.`);
  }
  changes.remove(note);
  changes.apply();
  if (cuts.length > 0) context.warn(`Cut from it, as private: ${cuts.join(", ")}.`);
  return reportOne(context, path);
}

async function fromEntry(context: Context, id: string, input: Promotion): Promise<Saved> {
  const conversations = await context.conversations();
  const entry = await conversations?.entry(id);
  if (!entry) {
    throw new AmkError(
      "note_not_found",
      `There is no personal note or session entry ${JSON.stringify(id)}.`,
      {
        hint: conversations
          ? '"amk notes list --scope personal" and "amk recall" show the ids.'
          : "Entries come from @amk/session-memory, which is not available here.",
      },
    );
  }
  const [danger] = input.scope === "personal" ? [] : dangersIn(entry.text);
  if (danger)
    throw unfitForTeam(id, danger, "Promote it with --scope personal, edit that note, and promote it.");

  // The entry may name code that has gone since.
  const stampings = await stampAnchors(context, input.anchors ? [] : entry.anchors);
  const existing = [...stampings].filter(([, { stamp }]) => stamp !== undefined).map(([anchor]) => anchor);
  return add(context, {
    ...input,
    kind: input.kind ?? (entry.isRule ? "convention" : "decision"),
    title: input.title ?? clip(sentencesOf(entry.text.split("\n"))[0]?.text ?? "", TITLE_LENGTH),
    body: entry.text,
    tags: entry.tags,
    anchors: input.anchors ?? existing,
    cwd: input.anchors && input.cwd,
  });
}

/** The gate would object too, but only once the private text lay in a folder that is committed. */
function unfitForTeam(id: string, { what }: Danger, hint: string): AmkError {
  return invalid(`${id} holds ${what}, which a team note may not. Nothing was written.`, hint);
}
