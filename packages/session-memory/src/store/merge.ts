import type { Database } from "@amk/core/sqlite";
import { isTurn } from "../entry.js";
import { DAY_MS } from "../time.js";
import { enrich, linkSuccessor } from "./amend.js";
import { listNamespaces } from "./browse.js";
import { mergeCommands } from "./commands.js";
import { hasDetails, twinsOf, wasForgotten, wasIdForgotten } from "./identity.js";
import { insertEntry, type Draft } from "./insert.js";
import { settleKeys } from "./keys.js";
import { mergeHandOffs } from "./merge-hand-offs.js";
import {
  addRetentionTables,
  hasRetentionTables,
  markArrival,
  mergeRetention,
  retentionFor,
} from "./retention.js";
import { entryById, selectEntries } from "./rows.js";
import { indexedThrough } from "./search-index/tables.js";
import { copyTable, tablesOf } from "./tables.js";

const isIndexTable = (table: string) => table.startsWith("index_");

/**
 * Adds all that `source` holds to `target`. Doing it again changes nothing, so a move that was killed can be repeated.
 * Call it in a transaction on each. `source` may be of an earlier version.
 */
export function mergeStore(source: Database, target: Database): void {
  const isFirst = isUnused(target);
  if (hasRetentionTables(source)) addRetentionTables(target);
  const present = new Set(tablesOf(source));
  const tables = tablesOf(target).filter((table) => present.has(table));
  if (isFirst) return copyStore(source, target, tables);

  copyTable(source, target, "forgotten");
  mergeRetention(source, target);
  if (tables.includes("arrivals")) copyTable(source, target, "arrivals");
  for (const namespace of listNamespaces(source)) mergeEntries(source, target, namespace);
  mergeSnapshots(source, target);
  mergeCommands(source, target);
  if (tables.includes("signals")) mergeHandOffs(source, target);
}

/** Deletes what `mergeStore` takes. The hashes of forgotten entries stay, for an older amk that imports transcripts. */
export function emptyStore(source: Database, like: Database): void {
  const kept = ["forgotten", "index_state", "retention", "sqlite_sequence"];
  const present = new Set(tablesOf(source));
  for (const table of tablesOf(like)) {
    if (present.has(table) && !kept.includes(table)) source.exec(`DELETE FROM ${table}`);
  }
}

function isUnused(store: Database): boolean {
  const anything =
    "SELECT 1 FROM sqlite_sequence UNION ALL SELECT 1 FROM signals UNION ALL SELECT 1 FROM runs";
  return !hasRetentionTables(store) && store.query(`${anything} LIMIT 1`).get() === undefined;
}

/** Row for row, which keeps the search index. */
function copyStore(source: Database, target: Database, tables: readonly string[]): void {
  const hasIndex = indexedThrough(source) !== undefined && indexedThrough(target) !== undefined;
  if (hasIndex) target.exec("DELETE FROM index_state");
  // The counters come first, because an insert would add rows of its own for them.
  for (const table of new Set(["sqlite_sequence", ...tables])) {
    if (hasIndex || !isIndexTable(table)) copyTable(source, target, table);
  }
}

/** Adds only the entries that were written after the one numbered `seq`. */
export function mergeEntriesAfter(source: Database, target: Database, seq: number): void {
  for (const namespace of listNamespaces(source)) mergeEntries(source, target, namespace, seq);
}

function mergeEntries(source: Database, target: Database, namespace: string, after = 0): void {
  const incoming = selectEntries(source, "+namespace = ? AND seq > ? ORDER BY seq", namespace, after);
  const seqs = new Map<string, number>();
  for (const { entry, anchors, digest } of incoming) {
    const { supersededBy, ...fields } = entry;
    if (wasIdForgotten(target, { namespace, id: entry.id })) continue;
    const draft = { ...fields, namespace, anchors, digest };
    // A hook that wrote elsewhere could not see that these words were forgotten in this conversation.
    if (
      isTurn(draft.kind) &&
      !hasDetails(draft) &&
      wasForgotten(target, draft, "in its conversation") &&
      !entryById(target, namespace, draft.id)
    )
      continue;
    seqs.set(entry.id, mergeEntry(target, draft, { isCurrent: supersededBy === null }));
  }
  for (const { entry } of incoming) {
    const [earlier, later] = [seqs.get(entry.id), seqs.get(entry.supersededBy ?? "")];
    if (earlier !== undefined && later !== undefined) linkSuccessor(target, earlier, later);
  }
  settleKeys(
    target,
    namespace,
    incoming.flatMap(({ entry }) => entry.key ?? []),
  );
}

function mergeEntry(
  target: Database,
  draft: Draft & { id: string },
  { isCurrent }: { isCurrent: boolean },
): number {
  const known = entryById(target, draft.namespace, draft.id);
  if (known) {
    const { helpful, misleading, outdated } = draft.feedback;
    enrich(target, known, draft);
    target
      .query(
        `UPDATE entries SET helpful = max(helpful, ?), misleading = max(misleading, ?), outdated = max(outdated, ?)
         WHERE seq = ?`,
      )
      .run(helpful, misleading, outdated, known.seq);
    return known.seq;
  }

  const isKept = !isTurn(draft.kind) && isCurrent;
  const twin = isKept ? twinsOf(target, draft).find(({ entry }) => entry.supersededBy === null) : undefined;
  const { seq } = insertEntry(target, draft);
  // The other store may have had a higher cap, so an old turn is protected from hooks as an imported one is.
  if (isTurn(draft.kind) && Date.parse(draft.at) < Date.now() - DAY_MS) {
    addRetentionTables(target);
    markArrival(
      target,
      draft.namespace,
      draft.id,
      retentionFor(target, draft.namespace, { maxTurns: 0, maxAgeDays: 0 }),
    );
  }
  // Both stores learnt this fact. Its second id was given to a caller, so that stays, and leads to the first.
  if (twin) linkSuccessor(target, seq, enrich(target, twin, draft).seq);
  return seq;
}

function mergeSnapshots(source: Database, target: Database): void {
  const sessions = source.query<{ namespace: string; name: string; last_at: number; snapshot: string }>(
    "SELECT namespace, name, last_at, snapshot FROM sessions WHERE snapshot IS NOT NULL",
  );
  const update = target.query(
    "UPDATE sessions SET snapshot = ? WHERE namespace = ? AND name = ? AND last_at <= ?",
  );
  for (const { namespace, name, last_at, snapshot } of sessions.all())
    update.run(snapshot, namespace, name, last_at);
}
