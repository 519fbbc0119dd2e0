import { oneLine } from "@amk/core/output";
import { redact } from "@amk/core/redact";
import type { Context } from "../context.js";
import { isId } from "../note/ids.js";
import { citation, SCOPES, withoutVersion, type Note, type Reuse } from "../note/model.js";
import type { Notebook } from "../store/notebook.js";

export const SHOWN = "shown";
const MIN_QUOTE_LENGTH = 4;

/** Keeps a private copy of each version that is shown, so that a later edit cannot undo a citation. */
export function keepShown({ state }: Context, notes: readonly Note[]): void {
  for (const note of notes) {
    const name = copyName(citation(note));
    if (name && !state[note.scope].has(name)) state[note.scope].tryWrite(name, wordsOf(note));
  }
}

export function dropCopies({ state, shelves }: Context, note: Note): void {
  for (const scope of SCOPES) state[scope].remove(`${SHOWN}/${note.id}`);
  shelves[note.scope].dropTables();
}

/** The title and body of the version that `cited` names, if this machine has them. */
export function citedWords(
  { state, shared }: Context,
  notebook: Notebook,
  cited: string,
): string | undefined {
  const note = notebook.get(cited);
  if (note && (cited === withoutVersion(cited) || cited.endsWith(`@${note.version}`))) return wordsOf(note);
  const name = copyName(cited);
  return name && (state.team.read(name) ?? (shared ? undefined : state.personal.read(name)));
}

export function checkQuote(
  context: Context,
  notebook: Notebook,
  reuse: Reuse,
): "right" | "wrong" | "unknown" {
  const words = citedWords(context, notebook, reuse.note);
  if (words === undefined) return "unknown";
  const quote = oneLine(reuse.quote).normalize("NFC");
  return quote.length >= MIN_QUOTE_LENGTH && oneLine(words).normalize("NFC").includes(quote)
    ? "right"
    : "wrong";
}

function wordsOf({ title, body }: Note): string {
  return redact(`# ${title}\n\n${body}\n`);
}

function copyName(cited: string): string | undefined {
  const id = withoutVersion(cited);
  return isId(id) && id !== cited ? `${SHOWN}/${id}/${cited.slice(id.length + 1)}.md` : undefined;
}
