import { AmkError } from "@amk/core";
import { readNotebook, type Context } from "../context.js";
import type { Finding } from "../gate/finding.js";
import { inspect } from "../gate/inspect.js";
import { summarizer, type NoteSummary } from "../view.js";
import type { Twin } from "./twin.js";

/** A note that was just written, with what the gate would say of it. */
export interface Saved extends NoteSummary {
  findings: Finding[];
  /** For a note that was added, a live one that it may be meant to replace. That one stays as it is. */
  similar?: Twin;
}

export async function reportSaved(context: Context, paths: readonly string[]): Promise<Saved[]> {
  const notebook = readNotebook(context);
  const wanted = new Set(paths);
  const files = notebook.files.filter(({ note }) => wanted.has(note.path));
  const { findings } = await inspect(context, notebook, files);
  const summaryOf = await summarizer(
    context,
    notebook,
    files.map(({ note }) => note),
  );
  return files.map(({ note }) => ({
    ...summaryOf(note),
    findings: findings.filter(({ path }) => path === note.path),
  }));
}

export async function reportOne(context: Context, path: string): Promise<Saved> {
  const [saved] = await reportSaved(context, [path]);
  if (saved) return saved;
  throw new AmkError("note_not_found", `${path} was written, but is no longer there.`, {
    hint: "Check whether another process removed it.",
  });
}
