import { setImmediate as nextTurn } from "node:timers/promises";
import type { Database, SqlValue } from "@amk/core/sqlite";
import type { Family } from "../languages/catalog.js";
import { resolveFile, type Resolution } from "./resolve/resolve-file.js";
import { bulkInsert } from "../store/bulk-insert.js";
import { EDGE_KIND, VIAS, symbolId } from "../store/schema.js";
import { StoredWorkspace } from "./stored-workspace.js";
import { eraseResolution } from "../store/write-files.js";
import { encodeTrace } from "./invalidation.js";
import type { Update } from "./update-context.js";

/** Resolving runs on the caller's thread, which gets a turn this often. */
const FILES_PER_TURN = 20;

/** Resolves the calls of every file that the update may have affected. Returns how many that were. */
export async function resolveAffected({ database, invalidation, onProgress }: Update): Promise<number> {
  const affected = invalidation.affectedFiles(database);
  if (affected.size === 0) return 0;
  const workspace = new StoredWorkspace(database);

  // Files of one unit need the same facts, so they go together.
  const files = database
    .query<{ id: number; family: Family; unit: string }>(
      "SELECT id, family, unit FROM files WHERE digest IS NOT NULL ORDER BY unit",
    )
    .all()
    .filter(({ id }) => affected.has(id));

  for (const [done, { id, family, unit }] of files.entries()) {
    const file = workspace.unit(family, unit).files.find((each) => each.id === id);
    if (file) store(database, id, family, resolveFile(file, family, workspace));
    workspace.trim();
    onProgress?.({ step: "Resolving", done: done + 1, total: files.length });
    if (done % FILES_PER_TURN === FILES_PER_TURN - 1) await nextTurn();
  }
  return files.length;
}

function store(
  database: Database,
  id: number,
  family: Family,
  { edges, looseCalls, counts, trace }: Resolution,
): void {
  eraseResolution(database, id);

  const edgeValues: SqlValue[] = [];
  for (const { source, line, targetFile, targetSlot, kind, via } of edges) {
    edgeValues.push(
      symbolId(id, source),
      line,
      symbolId(targetFile, targetSlot),
      EDGE_KIND[kind],
      VIAS.indexOf(via),
    );
  }
  bulkInsert(database, "edges", 5, edgeValues);

  const looseValues = looseCalls.flatMap(({ source, line, name, hasReceiver }) => [
    symbolId(id, source),
    line,
    name,
    Number(hasReceiver),
  ]);
  bulkInsert(database, "loose_calls", 4, looseValues);

  database
    .query("INSERT INTO resolutions VALUES (?, ?, ?, ?, ?, ?)")
    .run(id, counts.resolved, counts.external, looseCalls.length, ...encodeTrace(family, trace));
}
