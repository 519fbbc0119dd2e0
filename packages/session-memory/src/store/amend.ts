import { AmkError } from "@amk/core";
import type { Database } from "@amk/core/sqlite";
import type { Entry, Verdict } from "../entry.js";
import type { Checked } from "../inputs.js";
import { setExpiry } from "./expiries.js";
import { twinsOf } from "./identity.js";
import { insertEntry, type Draft } from "./insert.js";
import { entryById, selectNumbers, type Stored } from "./rows.js";
import { reindexEntry } from "./search-index/indexer.js";

export function requireEntry(database: Database, namespace: string, id: string): Stored {
  const stored = entryById(database, namespace, id);
  if (stored) return stored;
  throw new AmkError("entry_not_found", `There is no entry ${id}.`, {
    hint: '"amk recall" and "amk session show" print each entry\'s id. Check the namespace too.',
  });
}

/** Stores a fact, unless a current one says the same. That one then gains whatever labels and files are new. */
export function addFact(database: Database, draft: Draft, except?: Stored): Stored & { created: boolean } {
  const isCurrent = ({ seq, entry }: Stored) => entry.supersededBy === null && seq !== except?.seq;
  const existing = twinsOf(database, draft).find(isCurrent);
  return {
    ...(existing ? enrich(database, existing, draft) : insertEntry(database, draft)),
    created: !existing,
  };
}

/** Ties to code stay as they were first taken: repeating a fact does not show that it was checked. */
export function enrich(database: Database, stored: Stored, draft: Draft): Stored {
  const { seq, entry } = stored;
  const union = (list: "tags" | "sources" | "files") => [...new Set([...entry[list], ...draft[list]])];
  const [tags, sources, files] = [union("tags"), union("sources"), union("files")];
  const tied = new Set(stored.anchors.map(({ path }) => path));
  const anchors = [...stored.anchors, ...draft.anchors.filter(({ path }) => !tied.has(path))];

  reindexEntry(database, seq, () =>
    database
      .query("UPDATE entries SET tags = ?, sources = ?, files = ?, anchors = ? WHERE seq = ?")
      .run(...[tags, sources, files, anchors].map((list) => JSON.stringify(list)), seq),
  );
  const { expiresAt } = draft;
  if (expiresAt) setExpiry(database, seq, expiresAt);
  return { ...stored, anchors, entry: { ...entry, tags, sources, files, ...(expiresAt && { expiresAt }) } };
}

export function reviseEntry(database: Database, id: string, draft: Draft): Entry {
  const earlier = requireEntry(database, draft.namespace, id);
  const { supersededBy, tags } = earlier.entry;
  if (supersededBy !== null) {
    throw new AmkError("already_revised", `${id} has been revised already, as ${supersededBy}.`, {
      hint: `Read that with "amk session show ${supersededBy}", and revise it instead.`,
    });
  }
  const successor = addFact(database, { ...draft, tags: [...new Set([...tags, ...draft.tags])] }, earlier);
  linkSuccessor(database, earlier.seq, successor.seq);
  return successor.entry;
}

/** Does nothing if `earlier` has a successor already, or if the link would close a loop. */
export function linkSuccessor(database: Database, earlier: number, successor: number): void {
  if (withEarlierWordings(database, [earlier]).includes(successor)) return;
  database
    .query("UPDATE entries SET successor = ? WHERE seq = ? AND successor IS NULL")
    .run(successor, earlier);
}

/** `seqs`, and every entry that one of them replaced, however long ago. */
export function withEarlierWordings(database: Database, seqs: readonly number[]): number[] {
  const lineage = `
    WITH RECURSIVE lineage(seq) AS (
      SELECT value FROM json_each(?)
      UNION SELECT entries.seq FROM lineage JOIN entries ON entries.successor = lineage.seq)
    SELECT seq FROM lineage`;
  return selectNumbers(database, lineage, JSON.stringify(seqs));
}

/** `withEarlierWordings`, without the rules that a later statement of the user's replaced: forgetting that undoes it. */
export function withOwnWordings(database: Database, seqs: readonly number[]): number[] {
  const lineage = `
    WITH RECURSIVE lineage(seq) AS (
      SELECT value FROM json_each(?)
      UNION SELECT earlier.seq FROM lineage
        JOIN entries AS later ON later.seq = lineage.seq
        JOIN entries AS earlier ON earlier.successor = lineage.seq
      WHERE later.kind <> 'rule' OR later.speaker IS NULL OR earlier.kind <> 'rule' OR earlier.digest = later.digest)
    SELECT seq FROM lineage`;
  return selectNumbers(database, lineage, JSON.stringify(seqs));
}

export function annotateEntry(
  database: Database,
  { seq, entry }: Stored,
  change: Checked<"annotation">,
): Entry {
  const removed = new Set(change.removeTags.map((tag) => tag.toLowerCase()));
  const tags = [...new Set([...entry.tags, ...change.tags])].filter((tag) => !removed.has(tag.toLowerCase()));
  const sources = [...new Set([...entry.sources, ...change.sources])];

  reindexEntry(database, seq, () =>
    database
      .query("UPDATE entries SET tags = ?, sources = ? WHERE seq = ?")
      .run(JSON.stringify(tags), JSON.stringify(sources), seq),
  );
  return { ...entry, tags, sources };
}

export function judgeEntry(database: Database, { seq, entry }: Stored, verdict: Verdict): Entry {
  const feedback = { ...entry.feedback, [verdict]: entry.feedback[verdict] + 1 };
  database
    .query("UPDATE entries SET helpful = ?, misleading = ?, outdated = ? WHERE seq = ?")
    .run(feedback.helpful, feedback.misleading, feedback.outdated, seq);
  return { ...entry, feedback };
}
