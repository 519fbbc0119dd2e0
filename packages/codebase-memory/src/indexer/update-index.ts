import { existsSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import type { Reporter } from "@amk/core";
import { AGENT_IGNORE, listProjectFiles, type ListedFile } from "@amk/core/files";
import { sqliteFault, type Database } from "@amk/core/sqlite";
import { mayBeSource } from "../languages/identify.js";
import { recordBuild } from "../store/build-log.js";
import { detachIndex } from "../store/copy-index.js";
import { indexFileOf, pruneEarlierIndexes, removeEarlierIndexes } from "../store/earlier-indexes.js";
import { countFiles, storedFiles } from "../store/files.js";
import { readRecord, writeRecord, type BuildSettings } from "../store/meta.js";
import { isDamage } from "../store/open-index.js";
import { otherIndexes, withoutOtherIndexes } from "../store/other-indexes.js";
import { eraseRoutes, eraseTraces } from "../store/routes.js";
import { markTests } from "../store/tests.js";
import { clearIndex, createLookupIndexes, inWriteTransaction } from "../store/transactions.js";
import type { Disk } from "./disk.js";
import { hasSettings, snapshotHolds } from "./freshness.js";
import { changesSince, takeHeadStart } from "./head-start.js";
import { Invalidation } from "./invalidation.js";
import { linkImports } from "./link-step.js";
import { parseChanges } from "./parse-step.js";
import { prepareParser } from "./parse/pool.js";
import { ProjectFiles } from "./project-files.js";
import { resolveAffected } from "./resolve-step.js";
import { Snapshot } from "./snapshot.js";
import type { Update } from "./update-context.js";

export interface UpdateOptions extends Reporter {
  /** Start from nothing. */
  full?: boolean;
  /** Find out what has changed, but keep none of it. */
  dryRun?: boolean;
  /** The user chose `settings.calls` explicitly, so later updates keep that choice. */
  rememberCalls?: boolean;
}

export interface Changes {
  added: string[];
  changed: string[];
  removed: string[];
  /** Files whose calls were resolved again, changed or not. */
  resolved: number;
}

/**
 * Brings the index up to date in one transaction. Other processes read the old index or wait their turn,
 * and an update that is interrupted leaves nothing behind.
 */
export async function updateIndex(
  database: Database,
  disk: Disk,
  settings: BuildSettings,
  options: UpdateOptions,
): Promise<Changes> {
  const attempt = () => inOneTransaction(database, disk, settings, options);
  if (options.full && !options.dryRun) return withoutOtherIndexes(database, attempt);
  try {
    return await attempt().finally(() => detachIndex(database));
  } catch (error) {
    // The fault may lie in another index, which must never make this one fail.
    if (!isDamage(error) && sqliteFault(error) === undefined) throw error;
    return withoutOtherIndexes(database, attempt);
  }
}

function inOneTransaction(
  database: Database,
  disk: Disk,
  settings: BuildSettings,
  options: UpdateOptions,
): Promise<Changes> {
  const { root } = disk;
  return inWriteTransaction(database, options, async () => {
    if (options.full || !hasSettings(database, settings)) {
      clearIndex(database);
      if (!options.dryRun) removeEarlierIndexes(indexFileOf(database));
    }
    if (countFiles(database) > 0 || otherIndexes(database, root).length === 0) prepareParser();
    const update = { ...options, database, root, disk, settings, invalidation: new Invalidation() };
    const changes = await applyChanges(update, options);
    if (options.rememberCalls) writeRecord(database, "callsChoice", settings.calls);
    if (!options.dryRun) recordBuild(database, root);
    return changes;
  });
}

async function applyChanges(update: Update, { dryRun }: UpdateOptions): Promise<Changes> {
  const { database, root, disk, settings } = update;
  const startedAt = Date.now();

  const listedBefore = readRecord(database, "listing")?.files ?? [];
  const { listed, hasNewRules } = snapshotHolds(database, disk, "listing")
    ? { listed: listedBefore, hasNewRules: false }
    : await listAgain(update, startedAt);
  const relisted = differences(listedBefore, listed);

  const sources = listed.filter(({ path }) => mayBeSource(path));
  const snapshot = Snapshot.take(
    disk,
    sources.map(({ path }) => path),
    startedAt,
  );
  const mayHaveChanged = new Set([...snapshot.changedSince(Snapshot.read(database, "sources")), ...relisted]);
  const { toRead, replaced, linkInputs } = takeHeadStart(update, sources, mayHaveChanged);
  const project = new ProjectFiles(root, listed);
  const { imports, linked, unitsChanged, ...parsed } = await parseChanges(update, project, sources, toRead);
  const changes = replaced ? changesSince(database, replaced) : parsed;

  const manifests = replaced ? undefined : Snapshot.read(database, "manifests");
  const listChanged = relisted.length > 0 || listed.length !== listedBefore.length || replaced !== undefined;
  const linksHold = replaced
    ? parsed.added.length + parsed.removed.length === 0 &&
      linkInputs !== undefined &&
      project.matches(linkInputs)
    : !listChanged && manifests?.holds(disk);
  const everywhere = unitsChanged || !linksHold;
  const files = storedFiles(database);
  await linkImports(update, project, files, imports, { everywhere, linked });
  await markTests(database, project, { everywhere });
  const edited = new Set(changes.changed);
  const wasSkipped = files.some(({ path, digest }) => digest === null && edited.has(path));
  if (listChanged || wasSkipped || changes.added.length + changes.removed.length > 0) {
    writeRecord(database, "textsAreListed", false);
    writeRecord(database, "documentsAreListed", false);
  }

  const { invalidation } = update;
  if (dryRun) return { ...changes, resolved: invalidation.affectedFiles(database).size };
  const resolved = settings.calls ? await resolveAffected(update, files) : 0;

  createLookupIndexes(database);
  const hidden = listChanged ? hiddenPaths(root, listedBefore, listed) : [];
  // A new rule may hide a file that only another branch has, and so only a copy, even one that this update made.
  if (hasNewRules) removeEarlierIndexes(indexFileOf(database));
  else if (listChanged || toRead !== mayHaveChanged) pruneEarlierIndexes(database, hidden);
  if (hidden.some(mayBeSource)) eraseTraces(database);
  // Routes are traced only when a question needs them.
  eraseRoutes(database);

  const watched = new Set([...project.wereRead, ...(everywhere ? [] : (manifests?.paths ?? []))]);
  snapshot.write(database, "sources");
  Snapshot.take(disk, [...watched], startedAt).write(database, "manifests");
  const earlierInputs = everywhere ? undefined : (linkInputs ?? readRecord(database, "linkInputs"));
  writeRecord(database, "linkInputs", project.inputs(earlierInputs));
  writeRecord(database, "settings", settings);
  return { ...changes, resolved };
}

async function listAgain(
  { database, root, disk, settings }: Update,
  startedAt: number,
): Promise<{ listed: ListedFile[]; hasNewRules: boolean }> {
  const { dependsOn, ...listing } = await listProjectFiles(root, { maxFiles: settings.maxFiles });
  writeRecord(database, "listing", listing);
  const isCut = listing.excluded.some(({ reason }) => reason === "too-many-files" || reason === "unreadable");
  writeRecord(database, "listingIsCut", isCut);
  const snapshot = Snapshot.take(disk, dependsOn, startedAt);
  const changed = [...snapshot.changedSince(Snapshot.read(database, "listing"))];
  const hasNewRules = changed.some(
    (path) => basename(path) === AGENT_IGNORE && existsSync(resolve(root, path)),
  );
  snapshot.write(database, "listing");
  return { listed: listing.files, hasNewRules };
}

/** The paths that are newly listed, or that git or `.agentignore` now treats differently. */
function differences(before: readonly ListedFile[], after: readonly ListedFile[]): string[] {
  if (before === after) return [];
  const known = new Map(before.map((file) => [file.path, file]));
  const isSame = ({ path, tracked, reincluded }: ListedFile) =>
    known.get(path)?.tracked === tracked && known.get(path)?.reincluded === reincluded;
  return after.filter((file) => !isSame(file)).map(({ path }) => path);
}

/** The paths that left the listing and that git's history cannot bring back: they are now ignored, or were never tracked. */
function hiddenPaths(root: string, before: readonly ListedFile[], after: readonly ListedFile[]): string[] {
  const kept = new Set(after.map(({ path }) => path));
  return before
    .filter(({ path, tracked }) => !kept.has(path) && (!tracked || existsSync(join(root, path))))
    .map(({ path }) => path);
}
