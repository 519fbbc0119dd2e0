import { setTimeout as sleep } from "node:timers/promises";
import { AmkError, type Reporter } from "@amk/core";
import { listProjectFiles, type ListedFile } from "@amk/core/files";
import { sqliteFault, type Database } from "@amk/core/sqlite";
import { recordBuild } from "../store/build-log.js";
import { mayBeSource } from "../languages/identify.js";
import { prepareParser } from "./parse/pool.js";
import { readRecord, writeRecord, type BuildSettings } from "../store/meta.js";
import { LOOKUP_INDEXES } from "../store/schema.js";
import { hasSettings } from "./freshness.js";
import { Invalidation } from "./invalidation.js";
import { linkImports } from "./link-step.js";
import { parseChanges } from "./parse-step.js";
import { ProjectFiles } from "./project-files.js";
import { resolveAffected } from "./resolve-step.js";
import { Snapshot } from "./snapshot.js";
import type { Update } from "./update-context.js";

export interface UpdateOptions extends Reporter {
  /** Start from nothing. */
  full?: boolean;
  /** Find out what has changed, but keep none of it. */
  dryRun?: boolean;
  /** Remember that `settings.calls` was asked for by name. */
  rememberCalls?: boolean;
  /** Also trace the routes, which any other update leaves for when they are asked for. */
  routes?: boolean;
}

export interface Changes {
  added: string[];
  changed: string[];
  removed: string[];
  /** Files whose calls were resolved again, changed or not. */
  resolved: number;
}

const LOCK_POLL_MS = 25;
const LOCK_PATIENCE_MS = 15 * 60_000;

/**
 * Brings the index up to date in one transaction. Other processes read the old index or wait their turn,
 * and an update that is interrupted leaves nothing behind.
 */
export async function updateIndex(
  database: Database,
  root: string,
  settings: BuildSettings,
  options: UpdateOptions,
): Promise<Changes> {
  await takeWriteLock(database, options);
  try {
    if (options.full || !hasSettings(database, settings)) clear(database);
    prepareParser();
    const update = { ...options, database, root, settings, invalidation: new Invalidation() };
    const changes = await applyChanges(update, options);
    if (options.rememberCalls) writeRecord(database, "callsChoice", settings.calls);
    if (!options.dryRun) recordBuild(database, root);
    database.exec(options.dryRun ? "ROLLBACK" : "COMMIT");
    return changes;
  } catch (error) {
    database.rollBack();
    throw error;
  }
}

async function applyChanges(update: Update, { dryRun, routes }: UpdateOptions): Promise<Changes> {
  const { database, root, settings } = update;
  const startedAt = Date.now();

  const listedBefore = readRecord(database, "listing")?.files ?? [];
  const listed = Snapshot.read(database, "listing")?.holds(root)
    ? listedBefore
    : await listAgain(update, startedAt);
  const restated = differences(listedBefore, listed);

  const sources = listed.filter(({ path }) => mayBeSource(path));
  const snapshot = Snapshot.take(
    root,
    sources.map(({ path }) => path),
    startedAt,
  );
  const suspects = new Set([...snapshot.changedSince(Snapshot.read(database, "sources")), ...restated]);
  const { imports, unitsChanged, ...changes } = await parseChanges(update, sources, suspects);

  const project = new ProjectFiles(root, listed);
  const manifests = Snapshot.read(database, "manifests");
  const listChanged = restated.length > 0 || listed.length !== listedBefore.length;
  const everywhere = listChanged || unitsChanged || !manifests?.holds(root);
  linkImports(update, project, imports, { everywhere });

  const { invalidation } = update;
  if (dryRun) return { ...changes, resolved: invalidation.affectedFiles(database).size };
  const resolved = settings.calls ? await resolveAffected(update) : 0;

  database.exec(LOOKUP_INDEXES);
  database.exec("DELETE FROM routes; DELETE FROM meta WHERE key = 'routes'");
  if (routes) await (await import("../features/routes/route-step.js")).traceRoutes(update, project);

  const watched = new Set([...project.wereRead, ...(everywhere ? [] : (manifests?.paths ?? []))]);
  snapshot.write(database, "sources");
  Snapshot.take(root, [...watched], startedAt).write(database, "manifests");
  writeRecord(database, "settings", settings);
  return { ...changes, resolved };
}

async function listAgain({ database, root, settings }: Update, startedAt: number): Promise<ListedFile[]> {
  const { dependsOn, ...listing } = await listProjectFiles(root, { maxFiles: settings.maxFiles });
  writeRecord(database, "listing", listing);
  Snapshot.take(root, dependsOn, startedAt).write(database, "listing");
  return listing.files;
}

/** The paths that are newly listed, or listed on other terms. */
function differences(before: readonly ListedFile[], after: readonly ListedFile[]): string[] {
  if (before === after) return [];
  const known = new Map(before.map((file) => [file.path, file]));
  const isSame = ({ path, tracked, reincluded }: ListedFile) =>
    known.get(path)?.tracked === tracked && known.get(path)?.reincluded === reincluded;
  return after.filter((file) => !isSame(file)).map(({ path }) => path);
}

function clear(database: Database): void {
  for (const table of [
    "files",
    "facts",
    "symbols",
    "imports",
    "edges",
    "loose_calls",
    "shared_names",
    "resolutions",
    "sketches",
    "former_outlines",
  ]) {
    database.exec(`DELETE FROM ${table}`);
  }
  database.exec("DELETE FROM meta WHERE key NOT IN ('identity', 'callsChoice')");
}

/** Waits without blocking the thread: the holder may be another engine in this very process. */
async function takeWriteLock(database: Database, { onProgress }: Reporter): Promise<void> {
  const timeout = database.query<{ timeout: number }>("PRAGMA busy_timeout").get()?.timeout ?? 0;
  database.exec("PRAGMA busy_timeout = 0; PRAGMA cache_size = -32000");
  try {
    for (const deadline = Date.now() + LOCK_PATIENCE_MS; Date.now() < deadline; await sleep(LOCK_POLL_MS)) {
      try {
        return database.exec("BEGIN IMMEDIATE");
      } catch (error) {
        if (sqliteFault(error) !== "busy") throw error;
        onProgress?.({ step: "Waiting for another amk", done: 0, total: 1 });
      }
    }
  } finally {
    database.exec(`PRAGMA busy_timeout = ${timeout}`);
  }
  throw new AmkError("index_busy", "Another process has been updating the index for 15 minutes.", {
    hint: "End that amk process; the index will not be harmed.",
  });
}
