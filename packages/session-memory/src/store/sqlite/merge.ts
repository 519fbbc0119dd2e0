import { isTurn } from "../../entry.js";
import { DAY_MS } from "../../time.js";
import { enrich, linkSuccessor } from "../amend.js";
import { listNamespaces } from "../browse.js";
import { allCommands, insertCommand, setFix } from "../commands.js";
import { exists, type Database } from "../database.js";
import { hasDetails, twinsOf, wasForgotten, wasIdForgotten } from "../identity.js";
import { insertEntry, type Draft } from "../insert.js";
import { settleKeys } from "../keys.js";
import { markArrival, retentionFor, updateRetention, type Caps } from "../retention.js";
import { entryById, selectEntries } from "../rows.js";
import { sql } from "../sql.js";
import type { SqliteFile } from "./file.js";
import { hasIndexTables } from "./index-tables.js";
import { mergeHandOffs } from "./merge-hand-offs.js";
import { copyTable, tablesOf } from "./tables.js";

const isIndexTable = (table: string) => table.startsWith("index_");

/**
 * Adds all that `source` holds to `target`. Doing it again changes nothing, so a move that was killed can be repeated.
 * Call it in a transaction on each. `source` may be of an earlier version.
 */
export async function mergeStore(source: SqliteFile, target: SqliteFile): Promise<void> {
  const present = new Set(tablesOf(source.native));
  const tables = tablesOf(target.native).filter((table) => present.has(table));
  if (await isUnused(target)) return copyStore(source, target, tables);

  await copyTable(source, target, "forgotten");
  if (tables.includes("retention")) await mergeRetention(source, target);
  if (tables.includes("arrivals")) await copyTable(source, target, "arrivals");
  await mergeEntriesAfter(source, target, 0);
  await mergeSnapshots(source, target);
  await mergeCommands(source, target);
  if (tables.includes("signals")) await mergeHandOffs(source, target);
}

/** Deletes what `mergeStore` takes. The hashes of forgotten entries stay, for an older amk that imports transcripts. */
export function emptyStore(source: SqliteFile, like: SqliteFile): void {
  const kept = ["forgotten", "retention", "sqlite_sequence"];
  const present = new Set(tablesOf(source.native));
  for (const table of tablesOf(like.native)) {
    if (present.has(table) && !kept.includes(table)) source.native.exec(`DELETE FROM ${table}`);
  }
}

async function isUnused(store: Database): Promise<boolean> {
  const anything = sql`SELECT 1 FROM sqlite_sequence UNION ALL SELECT 1 FROM retention
    UNION ALL SELECT 1 FROM signals UNION ALL SELECT 1 FROM runs LIMIT 1`;
  return !(await exists(store, anything));
}

/** Row for row, which keeps the search index. */
async function copyStore(source: SqliteFile, target: SqliteFile, tables: readonly string[]): Promise<void> {
  const hasIndex = source.version === target.version && hasIndexTables(source.native);
  // The counters come first, because an insert would add rows of its own for them.
  for (const table of new Set(["sqlite_sequence", ...tables])) {
    if (hasIndex || !isIndexTable(table)) await copyTable(source, target, table);
  }
}

/** The higher caps count. */
async function mergeRetention(source: Database, target: Database): Promise<void> {
  const select = sql`SELECT namespace, max_turns AS maxTurns, max_age_days AS maxAgeDays FROM retention`;
  for (const caps of await source.all<Caps & { namespace: string }>(select))
    await updateRetention(target, caps.namespace, caps);
}

/** Adds only the entries that were written after the one numbered `seq`. */
export async function mergeEntriesAfter(source: Database, target: Database, seq: number): Promise<void> {
  for (const namespace of await listNamespaces(source)) await mergeEntries(source, target, namespace, seq);
}

async function mergeEntries(
  source: Database,
  target: Database,
  namespace: string,
  after: number,
): Promise<void> {
  const incoming = await selectEntries(
    source,
    sql`+namespace = ${namespace} AND seq > ${after} ORDER BY seq`,
  );
  const seqs = new Map<string, number>();
  for (const { entry, anchors, digest } of incoming) {
    const { supersededBy, ...fields } = entry;
    if (await wasIdForgotten(target, { namespace, id: entry.id })) continue;
    const draft = { ...fields, namespace, anchors, digest };
    // A hook that wrote elsewhere could not see that these words were forgotten in this conversation.
    if (
      isTurn(draft.kind) &&
      !hasDetails(draft) &&
      (await wasForgotten(target, draft, "in its conversation")) &&
      !(await entryById(target, namespace, draft.id))
    )
      continue;
    seqs.set(entry.id, await mergeEntry(target, draft, { isCurrent: supersededBy === null }));
  }
  for (const { entry } of incoming) {
    const [earlier, later] = [seqs.get(entry.id), seqs.get(entry.supersededBy ?? "")];
    if (earlier !== undefined && later !== undefined) await linkSuccessor(target, earlier, later);
  }
  await settleKeys(
    target,
    namespace,
    incoming.flatMap(({ entry }) => entry.key ?? []),
  );
}

async function mergeEntry(
  target: Database,
  draft: Draft & { id: string },
  { isCurrent }: { isCurrent: boolean },
): Promise<number> {
  const known = await entryById(target, draft.namespace, draft.id);
  if (known) {
    const { helpful, misleading, outdated } = draft.feedback;
    await enrich(target, known, draft);
    await target.run(sql`
      UPDATE entries SET helpful = max(helpful, ${helpful}), misleading = max(misleading, ${misleading}),
        outdated = max(outdated, ${outdated}) WHERE seq = ${known.seq}`);
    return known.seq;
  }

  const twins = !isTurn(draft.kind) && isCurrent ? await twinsOf(target, draft) : [];
  const twin = twins.find(({ entry }) => entry.supersededBy === null);
  const { seq } = await insertEntry(target, draft);
  // The other store may have had a higher cap, so an old turn is protected from hooks as an imported one is.
  if (isTurn(draft.kind) && Date.parse(draft.at) < Date.now() - DAY_MS) {
    const retention = await retentionFor(target, draft.namespace, { maxTurns: 0, maxAgeDays: 0 });
    await markArrival(target, draft.namespace, draft.id, retention);
  }
  // Both stores learnt this fact. Its second id was given to a caller, so that stays, and leads to the first.
  if (twin) await linkSuccessor(target, seq, (await enrich(target, twin, draft)).seq);
  return seq;
}

async function mergeSnapshots(source: Database, target: Database): Promise<void> {
  const sessions = await source.all<{ namespace: string; name: string; last_at: number; snapshot: string }>(
    sql`SELECT namespace, name, last_at, snapshot FROM sessions WHERE snapshot IS NOT NULL`,
  );
  for (const { namespace, name, last_at, snapshot } of sessions) {
    await target.run(sql`UPDATE sessions SET snapshot = ${snapshot}
      WHERE namespace = ${namespace} AND name = ${name} AND last_at <= ${last_at}`);
  }
}

/** Adds the commands of `source`, and the fixes that only it has learnt. */
async function mergeCommands(source: Database, target: Database): Promise<void> {
  for (const { namespace, record, snapshot } of await allCommands(source)) {
    await insertCommand(target, namespace, record, snapshot);
    if (record.fix) await setFix(target, namespace, record.id, record.fix);
  }
}
