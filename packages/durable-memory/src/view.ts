import { redact } from "@amk/core/redact";
import { checkNotes, type NoteFreshness } from "./anchors/freshness.js";
import { isUnclaimed } from "./anchors/repository.js";
import type { Context } from "./context.js";
import { gistOf } from "./note/markdown.js";
import { citation, type Note } from "./note/model.js";
import type { Life } from "./store/lineage.js";
import type { Notebook } from "./store/notebook.js";

/** A note in brief. Any secret in its file is redacted. */
export interface NoteSummary
  extends
    Pick<Note, "id" | "version" | "kind" | "title" | "scope" | "path" | "provenance" | "tags" | "missing">,
    NoteFreshness {
  /** `id@version`. */
  cite: string;
  line: number;
  /** What it is today, or on the day that was asked about. */
  status: Life;
  /** The start of its body. */
  gist: string;
  /** The note that now stands in its place. */
  supersededBy?: string;
  /** A personal note that names this folder, but may be about another project of that name. `confirm` claims it. */
  unclaimed?: true;
}

const GIST_LENGTH = 240;

/** Checks `notes` against the code, and gives a way to sum each up. */
export async function summarizer(
  context: Context,
  notebook: Notebook,
  notes: readonly Note[],
  asOf?: string,
) {
  const freshnessOf = await checkNotes(context, notes);
  return (note: Note): NoteSummary => {
    const { id, version, kind, scope, path, provenance, tags, missing } = note;
    const status = notebook.lifeOf(note, asOf ?? context.today, asOf !== undefined);
    const successor = notebook.successorsOf(note).at(-1)?.id ?? note.supersededBy;
    return {
      id,
      version,
      cite: citation(note),
      kind,
      title: redact(note.title),
      scope,
      path,
      line: 1,
      status,
      provenance,
      tags: tags.map(redact),
      missing,
      gist: gistOf(redact(note.body), GIST_LENGTH),
      supersededBy: status === "superseded" ? successor : undefined,
      ...(isUnclaimed(context, note) && { unclaimed: true }),
      ...freshnessOf(note),
    };
  };
}
