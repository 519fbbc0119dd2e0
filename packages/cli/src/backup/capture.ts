import { randomUUID } from "node:crypto";
import { copyFileSync, lstatSync, readdirSync, readFileSync, truncateSync, type Stats } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { systemErrorCode } from "@amk/core";
import { snapshotDatabase } from "./database.js";
import { isGitFolder, staysInside } from "./manifest.js";
import { belongsTo, type Place } from "./places.js";

/** A file's content as it will be archived, where no one else writes. */
export interface Copy {
  path: string;
  copy: string;
  stats: Stats;
}

export interface Listing {
  files: Map<string, Stats>;
  skipped: { path: string; reason: string }[];
}

export interface Capture {
  copies: Copy[];
  skipped: Listing["skipped"];
  /** False when the files never all stood still at once. */
  isSettled: boolean;
}

const MAX_ROUNDS = 20;
const PAUSE_MS = 15;

/** Copies a place's data into the `staging` folder. Files that change meanwhile are copied again. */
export async function capture(place: Place, staging: string): Promise<Capture> {
  const copies = new Map<string, Copy>();
  for (let round = 1; ; round++) {
    const { files, skipped } = listFiles(place);
    const gone = [...copies.keys()].filter((path) => !files.has(path));
    const changed = [...files].filter(([path, stats]) => !isUnchanged(stats, copies.get(path)?.stats));

    for (const path of gone) copies.delete(path);
    for (const [path, stats] of changed) {
      const copy = copies.get(path)?.copy ?? join(staging, randomUUID());
      if (copyOne(place, join(place.location, path), copy)) copies.set(path, { path, copy, stats });
      else copies.delete(path);
    }

    // A database's snapshot, and the start of a ledger, are true whatever is written afterwards.
    const isSettled = place.kind !== "files" || gone.length + changed.length === 0;
    if (isSettled || round === MAX_ROUNDS) return { copies: [...copies.values()], skipped, isSettled };
    await setTimeout(PAUSE_MS);
  }
}

function isUnchanged(now: Stats, before: Stats | undefined): boolean {
  return now.ino === before?.ino && now.size === before.size && now.ctimeMs === before.ctimeMs;
}

/** False if the file has gone since it was listed. */
function copyOne({ kind, name }: Place, file: string, copy: string): boolean {
  try {
    if (kind === "database") snapshotDatabase(file, copy, name);
    else copyFileSync(file, copy);
  } catch (error) {
    if (systemErrorCode(error) === "ENOENT") return false;
    throw error;
  }
  if (kind === "ledger") truncateSync(copy, readFileSync(copy).lastIndexOf("\n") + 1);
  return true;
}

export function listFiles(place: Place): Listing {
  const listing: Listing = { files: new Map(), skipped: [] };
  const skip = (path: string, reason: string) => void listing.skipped.push({ path, reason });

  function visit(path: string, name: string): void {
    if (!belongsTo(place, path)) return;
    const stats = lstatSync(join(place.location, path), { throwIfNoEntry: false });
    if (!stats) {
      // Node cannot open what it could not decode. Anything else that is missing has just been removed.
      if (name.includes("\ufffd")) skip(path, "its name is not UTF-8");
    } else if (isGitFolder(name)) skip(path, "it is git's own");
    else if (!staysInside(path)) skip(path, "its name could not be restored");
    else if (stats.isFile()) listing.files.set(path, stats);
    else if (stats.isDirectory()) {
      for (const inner of namesIn(join(place.location, path))) visit(`${path}/${inner}`, inner);
    } else skip(path, stats.isSymbolicLink() ? "it is a link" : "it is not a regular file");
  }

  for (const name of place.files ?? namesIn(place.location)) visit(name, name);
  return listing;
}

export function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder).sort();
  } catch (error) {
    if (systemErrorCode(error) === "ENOENT") return [];
    throw error;
  }
}
