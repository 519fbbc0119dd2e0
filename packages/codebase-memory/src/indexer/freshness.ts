import type { Database } from "@amk/core/sqlite";
import { readRecord, revisionOf, type BuildSettings } from "../store/meta.js";
import { filesWithoutTerms } from "../store/terms.js";
import type { Disk } from "./disk.js";
import { Snapshot, type Watched } from "./snapshot.js";

/** Whether the index has this snapshot, and every path in it is as it was. */
export function snapshotHolds(database: Database, disk: Disk, watched: Watched): boolean {
  return disk.conclude(
    watched,
    revisionOf(database),
    () => Snapshot.read(database, watched)?.holds(disk, { keep: watched === "sources" }) === true,
  );
}

export function hasSettings(database: Database, wanted: BuildSettings): boolean {
  const built = readRecord(database, "settings");
  return (
    built?.calls === wanted.calls &&
    built.maxFileBytes === wanted.maxFileBytes &&
    built.maxFiles === wanted.maxFiles
  );
}

/** Whether the files that are not parsed still match their word filters. */
export function textsAreFresh(database: Database, disk: Disk): boolean {
  return readRecord(database, "textsAreListed") === true && snapshotHolds(database, disk, "texts");
}

/** Whether each source file and document has the search terms of its present text. */
export function termsAreFresh(database: Database, disk: Disk): boolean {
  return (
    readRecord(database, "documentsAreListed") === true &&
    filesWithoutTerms(database).length === 0 &&
    snapshotHolds(database, disk, "documents")
  );
}

/**
 * Like `isFresh`, for a caller that cannot update. A folder's times also change when a file comes and goes, as a
 * sandbox's do at each command, so the files are then listed again and compared.
 */
export async function matchesFiles(
  database: Database,
  disk: Disk,
  settings: BuildSettings,
): Promise<boolean> {
  const holds = (name: Watched) => snapshotHolds(database, disk, name);
  if (!hasSettings(database, settings) || !holds("sources") || !holds("manifests")) return false;
  if (holds("listing")) return true;
  const { listProjectFiles } = await import("@amk/core/files");
  const { files } = await listProjectFiles(disk.root, { maxFiles: settings.maxFiles });
  return JSON.stringify(files) === JSON.stringify(readRecord(database, "listing")?.files);
}

/** Whether the index is sure to match the files. When it is not, an update may still find nothing to do. */
export function isFresh(database: Database, disk: Disk, settings: BuildSettings): boolean {
  // Most changes are edits, so checking the sources first usually saves checking every folder.
  const watched = ["sources", "manifests", "listing"] as const;
  return hasSettings(database, settings) && watched.every((each) => snapshotHolds(database, disk, each));
}
