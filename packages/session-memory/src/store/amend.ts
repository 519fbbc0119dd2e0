import { AmkError } from "@amk/core";
import type { Entry, Verdict } from "../entry.js";
import type { Checked } from "../inputs.js";
import { inBatches, selectNumbers, updateRows, type Database } from "./database.js";
import { setExpiries } from "./expiries.js";
import { twinsOf } from "./identity.js";
import { insertEntry, type Draft } from "./insert.js";
import { entryById, type Stored } from "./rows.js";
import { reindexEntry } from "./search-index/indexer.js";
import { among, NOTHING, sql, type Sql } from "./sql.js";

export async function requireEntry(database: Database, namespace: string, id: string): Promise<Stored> {
  const stored = await entryById(database, namespace, id);
  if (stored) return stored;
  throw new AmkError("entry_not_found", `There is no entry ${id}.`, {
    hint: '"amk recall" and "amk session show" print each entry\'s id. Check the namespace too.',
  });
}

/** Stores a fact, unless a current one says the same. That one then gains whatever labels and files are new. */
export async function addFact(
  database: Database,
  draft: Draft,
  except?: Stored,
): Promise<Stored & { created: boolean }> {
  const isCurrent = ({ seq, entry }: Stored) => entry.supersededBy === null && seq !== except?.seq;
  const existing = (await twinsOf(database, draft)).find(isCurrent);
  return {
    ...(await (existing ? enrich(database, existing, draft) : insertEntry(database, draft))),
    created: !existing,
  };
}

/** Ties to code stay as they were first taken: repeating a fact does not show that it was checked. */
export async function enrich(database: Database, stored: Stored, draft: Draft): Promise<Stored> {
  const { seq, entry } = stored;
  const union = (list: "tags" | "sources" | "files") => [...new Set([...entry[list], ...draft[list]])];
  const [tags, sources, files] = [union("tags"), union("sources"), union("files")];
  const tied = new Set(stored.anchors.map(({ path }) => path));
  const anchors = [...stored.anchors, ...draft.anchors.filter(({ path }) => !tied.has(path))];

  await setLists(database, seq, { tags, sources, files, anchors });
  const { namespace, expiresAt } = draft;
  await setExpiries(database, [{ seq, namespace, expiresAt }]);
  return { ...stored, anchors, entry: { ...entry, tags, sources, files, ...(expiresAt && { expiresAt }) } };
}

function setLists(database: Database, seq: number, lists: Record<string, readonly unknown[]>): Promise<void> {
  const row = Object.fromEntries(Object.entries(lists).map(([name, list]) => [name, JSON.stringify(list)]));
  return reindexEntry(database, seq, () => updateRows(database, "entries", row, sql`seq = ${seq}`));
}

export async function reviseEntry(database: Database, id: string, draft: Draft): Promise<Entry> {
  const earlier = await requireEntry(database, draft.namespace, id);
  const { supersededBy, tags } = earlier.entry;
  if (supersededBy !== null) {
    throw new AmkError("already_revised", `${id} has been revised already, as ${supersededBy}.`, {
      hint: `Read that with "amk session show ${supersededBy}", and revise it instead.`,
    });
  }
  const successor = await addFact(
    database,
    { ...draft, tags: [...new Set([...tags, ...draft.tags])] },
    earlier,
  );
  await linkSuccessor(database, earlier.seq, successor.seq);
  return successor.entry;
}

/** Does nothing if `earlier` has a successor already, or if the link would close a loop. */
export async function linkSuccessor(database: Database, earlier: number, successor: number): Promise<void> {
  if ((await withEarlierWordings(database, [earlier])).includes(successor)) return;
  await updateRows(database, "entries", { successor }, sql`seq = ${earlier} AND successor IS NULL`);
}

/** `seqs`, and every entry that one of them replaced, however long ago. */
export function withEarlierWordings(database: Database, seqs: readonly number[]): Promise<number[]> {
  return lineageOf(database, seqs, NOTHING);
}

/** `withEarlierWordings`, without the rules that a later statement of the user's replaced: forgetting that undoes it. */
export function withOwnWordings(database: Database, seqs: readonly number[]): Promise<number[]> {
  const isOwn = sql`WHERE later.kind <> 'rule' OR later.speaker IS NULL OR earlier.kind <> 'rule' OR earlier.digest = later.digest`;
  return lineageOf(database, seqs, isOwn);
}

async function lineageOf(database: Database, seqs: readonly number[], where: Sql): Promise<number[]> {
  const found = new Set<number>();
  for (const batch of inBatches(seqs)) {
    const lineage = sql`
      WITH RECURSIVE lineage(seq) AS (
        SELECT seq FROM entries WHERE seq ${among(batch)}
        UNION SELECT earlier.seq FROM lineage
          JOIN entries AS later ON later.seq = lineage.seq
          JOIN entries AS earlier ON earlier.successor = lineage.seq
        ${where})
      SELECT seq FROM lineage`;
    for (const seq of await selectNumbers(database, lineage)) found.add(seq);
  }
  return [...found];
}

export async function annotateEntry(
  database: Database,
  { seq, entry }: Stored,
  change: Checked<"annotation">,
): Promise<Entry> {
  const removed = new Set(change.removeTags.map((tag) => tag.toLowerCase()));
  const tags = [...new Set([...entry.tags, ...change.tags])].filter((tag) => !removed.has(tag.toLowerCase()));
  const sources = [...new Set([...entry.sources, ...change.sources])];

  await setLists(database, seq, { tags, sources });
  return { ...entry, tags, sources };
}

export async function judgeEntry(
  database: Database,
  { seq, entry }: Stored,
  verdict: Verdict,
): Promise<Entry> {
  const feedback = { ...entry.feedback, [verdict]: entry.feedback[verdict] + 1 };
  await updateRows(database, "entries", feedback, sql`seq = ${seq}`);
  return { ...entry, feedback };
}
