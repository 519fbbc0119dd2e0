import { AmkError } from "@amk/core";
import { fromRoot, locateAll, splitAnchor } from "@amk/core/anchors";
import { page, type Page, type PageRequest } from "@amk/core/output";
import { redact } from "@amk/core/redact";
import { unclaimedOn } from "../anchors/claim.js";
import { readNotebook, warnOfBroken, type Context } from "../context.js";
import { optionalDate, requireText } from "../errors.js";
import { withoutVersion, type Note } from "../note/model.js";
import { citedWords, keepShown } from "../reuse/quotes.js";
import type { Notebook } from "../store/notebook.js";
import { summarizer, type NoteSummary } from "../view.js";
import { safeValue } from "../wording.js";
import { bearingOnTarget, byRecency, byUrgency, passes, type Filters } from "./select.js";

export interface ListOptions extends Filters, PageRequest {
  /** Also drafts, and notes that are superseded, retracted or outside their dates. */
  all?: boolean;
}

export interface ShownNote extends Omit<Note, "status" | "stamps">, NoteSummary {
  /** When an earlier version was asked for: its title and body, from amk's private copy. */
  earlier?: { cite: string; text: string };
}

export async function list(context: Context, options: ListOptions): Promise<Page<NoteSummary>> {
  const { notebook, found, asOf } = listed(context, options);
  return summarize(context, notebook, found, asOf);
}

export async function listInFull(context: Context, options: ListOptions): Promise<Page<ShownNote>> {
  const { notebook, found, asOf } = listed(context, options);
  const summaryOf = await summarizer(context, notebook, found.items, asOf);
  return { ...found, items: found.items.map((note) => inFull(note, summaryOf(note))) };
}

function listed(context: Context, options: ListOptions) {
  const asOf = optionalDate(options.asOf);
  const notebook = readNotebook(context);
  warnOfBroken(context, notebook);
  const stands = (note: Note) =>
    ["live", "settled"].includes(notebook.lifeOf(note, asOf ?? context.today, asOf !== undefined));
  const notes = notebook.notes.filter(
    (note) => passes(context, note, options) && (options.all || stands(note)),
  );
  return { notebook, found: page(notes.sort(byRecency), options), asOf };
}

/** The live notes that bear on a file, a folder or a symbol, closest first. */
export async function notesFor(
  context: Context,
  place: string,
  options: PageRequest & { cwd?: string },
): Promise<Page<NoteSummary>> {
  const written = requireText(place, "path");
  const [located] = /:\d+$/.test(written) ? await locateAll(context, [written], options.cwd) : [];
  const target = located ?? fromRoot(context.checkout, written, options.cwd);
  const notebook = readNotebook(context);
  warnOfBroken(context, notebook);

  const bearingOf = bearingOnTarget(context, target);
  const live = notebook.notes.filter((note) => notebook.lifeOf(note, context.today) === "live");
  for (const warning of unclaimedOn(context, live, splitAnchor(target).path)) context.warn(warning);
  const notes = live
    .map((note) => ({ note, bearing: bearingOf(note) }))
    .filter(({ bearing }) => bearing > 0)
    .sort((a, b) => b.bearing - a.bearing || byUrgency(a.note, b.note))
    .map(({ note }) => note);
  const found = page(notes, options);
  keepShown(context, found.items);
  return summarize(context, notebook, found);
}

const FREE_TEXT = [
  "author",
  "key",
  "owner",
  "enforcement",
  "resolvedBy",
  "stillHolds",
  "coexistsWhy",
  "retractedBecause",
  "allowPersonalData",
  "allowInstructions",
] as const;

export async function show(context: Context, reference: string): Promise<ShownNote> {
  const notebook = readNotebook(context);
  const { note } = notebook.require(requireText(reference, "id"));
  const version = reference.trim().slice(withoutVersion(reference.trim()).length);
  const cite = note.id + version;
  const isEarlier = version !== "" && version !== `@${note.version}`;
  const text = isEarlier ? citedWords(context, notebook, cite) : undefined;
  if (isEarlier && text === undefined) {
    throw new AmkError(
      "version_not_kept",
      `amk has not shown ${cite} on this machine, and has no copy of it.`,
      {
        hint: `Read the note as it is now with "amk notes show ${note.id}", or look in git's history.`,
      },
    );
  }

  keepShown(context, [note]);
  const summary = (await summarizer(context, notebook, [note]))(note);
  return { ...inFull(note, summary), earlier: text === undefined ? undefined : { cite, text } };
}

function inFull(note: Note, summary: NoteSummary): ShownNote {
  const { stamps: _, ...fields } = note;
  const safe = {
    body: redact(note.body),
    evidence: note.evidence.map(redact),
    value: safeValue(note),
    reused: note.reused.map((reuse) => ({ ...reuse, quote: redact(reuse.quote) })),
  };
  for (const field of FREE_TEXT) fields[field] &&= redact(fields[field]);
  return { ...fields, ...safe, ...summary };
}

async function summarize(context: Context, notebook: Notebook, { items, total }: Page<Note>, asOf?: string) {
  return { items: items.map(await summarizer(context, notebook, items, asOf)), total };
}
