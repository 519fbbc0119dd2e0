import { checkNotes } from "../anchors/freshness.js";
import { readNotebook, warnOfBroken, type Context } from "../context.js";
import { withoutVersion, type Note, type Outcome } from "../note/model.js";
import { checkQuote } from "./quotes.js";
import { PLAN_HEADING } from "./research.js";

export interface Stats {
  notes: number;
  unreadable: number;
  byKind: Record<string, number>;
  byScope: Record<string, number>;
  byStatus: Record<string, number>;
  /** Of the live notes. */
  byFreshness: Record<string, number>;
  reuse: {
    stories: number;
    storiesThatReused: number;
    outcomes: Record<string, number>;
    /** `unknown` where this machine has no copy of the cited version. */
    quotes: Record<string, number>;
    /** Citations between notes that share no tag, repository or link: those that browsing would not have found. */
    distant: number;
    /** The most cited first. */
    notes: ({ id: string } & Record<Outcome, number>)[];
  };
  /** Stories that hold the plan that came before their searches. */
  research: { stories: number; storiesThatReused: number };
}

export async function stats(context: Context): Promise<Stats> {
  const notebook = readNotebook(context);
  warnOfBroken(context, notebook);
  const { notes } = notebook;
  const lifeOf = (note: Note) => notebook.lifeOf(note, context.today);
  const live = notes.filter((note) => lifeOf(note) === "live");
  const freshnessOf = await checkNotes(context, live);

  const stories = notes.filter(
    (note) => (note.kind === "story" || note.reused.length > 0) && lifeOf(note) !== "retracted",
  );
  const planned = stories.filter(({ body }) => body.includes(`## ${PLAN_HEADING}\n`));
  const reusing = (some: Note[]) => some.filter(({ reused }) => reused.length > 0).length;
  const reuses = stories.flatMap((story) => story.reused.map((reuse) => ({ ...reuse, story })));

  const byNote = new Map<string, Stats["reuse"]["notes"][number]>();
  for (const { note, outcome } of reuses) {
    const id = withoutVersion(note);
    const row = byNote.get(id) ?? { id, helped: 0, departed: 0, misled: 0 };
    byNote.set(id, { ...row, [outcome]: row[outcome] + 1 });
  }
  const citations = (row: Record<Outcome, number>) => row.helped + row.departed + row.misled;

  return {
    notes: notes.length,
    unreadable: notebook.broken.length,
    byKind: tally(notes.map(({ kind }) => kind)),
    byScope: tally(notes.map(({ scope }) => scope)),
    byStatus: tally(notes.map(lifeOf)),
    byFreshness: tally(live.map((note) => freshnessOf(note).freshness)),
    reuse: {
      stories: stories.length,
      storiesThatReused: reusing(stories),
      outcomes: tally(reuses.map(({ outcome }) => outcome)),
      quotes: tally(reuses.map((reuse) => checkQuote(context, notebook, reuse))),
      distant: reuses.filter(({ story, note }) => areDistant(context, story, notebook.get(note))).length,
      notes: [...byNote.values()].sort((a, b) => citations(b) - citations(a)),
    },
    research: { stories: planned.length, storiesThatReused: reusing(planned) },
  };
}

function areDistant({ repository }: Context, story: Note, cited: Note | undefined): boolean {
  if (!cited) return false;
  const ties = (note: Note) => [
    note.id,
    ...note.related,
    ...note.tags,
    ...note.repos,
    ...(note.scope === "team" ? [repository] : []),
  ];
  return !ties(story).some((tie) => ties(cited).includes(tie));
}

function tally(values: readonly string[]): Record<string, number> {
  const counts: Record<string, number> = {};
  for (const value of values) counts[value] = (counts[value] ?? 0) + 1;
  return counts;
}
