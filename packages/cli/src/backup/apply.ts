import {
  constants,
  copyFileSync,
  existsSync,
  linkSync,
  mkdirSync,
  readdirSync,
  renameSync,
  rmSync,
  utimesSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { AmkError, messageOf, type Reporter } from "@amk/core";
import { assertNoLinks, syncFile, syncFolder } from "@amk/core/project";
import type { Database } from "@amk/core/sqlite";
import type { Archive } from "./archive.js";
import { copyLocked, lockDatabase, SIDE_FILES } from "./database.js";
import { explainNoRoom, withTemporaries } from "./disk.js";
import { writeDrafts, type Drafted } from "./drafts.js";
import { placesOf, type Step } from "./plan.js";
import { asideFolder } from "./set-aside.js";

/** Makes every change or none. Returns the folders that hold what was replaced. */
export async function applyRestore(
  archive: Archive,
  steps: readonly Step[],
  reporter: Reporter,
): Promise<string[]> {
  const locks: Database[] = [];
  const unlock = () => locks.forEach((lock) => lock.close());
  try {
    return await withTemporaries(async (temporaries) => {
      const drafted = await writeDrafts(archive, steps, temporaries, reporter);
      for (const { place, target, draft } of drafted) {
        const lock = place.kind === "database" ? await lockDatabase(target) : undefined;
        if (!lock) continue;
        locks.push(lock);
        const current = `${draft}.current`;
        if (place.beforeRestore && copyLocked(lock, current))
          await place.beforeRestore({ backup: draft, current });
      }
      // Windows cannot replace a file that is open, which there keeps others out as well as a lock does.
      if (process.platform === "win32") unlock();
      return swapIn(inWritingOrder(drafted));
    });
  } catch (error) {
    throw explainNoRoom(error, "the restored files");
  } finally {
    unlock();
  }
}

/** A ledger's files are declared in the order for reading them while it grows, so they are written in the other. */
function inWritingOrder(steps: readonly Drafted[]): Drafted[] {
  const isLedger = ({ place }: Step) => place.kind === "ledger";
  return [...steps.filter((step) => !isLedger(step)), ...steps.filter(isLedger).reverse()];
}

function swapIn(steps: readonly Drafted[]): string[] {
  // First, so that no crash leaves a cache beside data that it was not made from.
  for (const { location, caches = [] } of placesOf(steps)) {
    for (const cache of caches) {
      assertNoLinks(location, dirname(cache));
      rmSync(join(location, cache), { recursive: true, force: true });
    }
  }

  const moment = new Date().toISOString().replaceAll(":", "-");
  const folders = new Set<string>();
  const undoings: (() => void)[] = [];

  /** False if there is no such file. What is there now counts, even if it came after the plan. */
  function setAside({ place, entry, target }: Step, suffix = ""): boolean {
    const file = target + suffix;
    if (!existsSync(file)) return false;
    const folder = join(asideFolder(place).prepare(), moment);
    const kept = join(folder, entry + suffix);
    duplicate(file, kept);
    folders.add(folder);
    undoings.push(() => putBack(kept, file));
    return true;
  }

  const newFolders = datesOfNewFolders(steps);
  try {
    for (const step of steps) {
      mkdirSync(dirname(step.target), { recursive: true, mode: 0o700 });
      for (const suffix of step.place.kind === "database" ? SIDE_FILES : []) {
        if (setAside(step, suffix)) rmSync(step.target + suffix);
      }
      if (!setAside(step)) undoings.push(() => rmSync(step.target, { force: true }));
      renameSync(step.draft, step.target);
    }
    for (const [folder, date] of newFolders) utimesSync(folder, new Date(), date);
    for (const folder of new Set(steps.map(({ target }) => dirname(target)))) syncFolder(folder);
  } catch (error) {
    undo(undoings, error, [...folders]);
    throw error;
  }
  return [...folders];
}

/** Each takes the time of its newest file. Skills read a folder's time, and old work must not look like today's. */
function datesOfNewFolders(steps: readonly Step[]): Map<string, Date> {
  const dates = new Map<string, Date>();
  for (const { target, listed } of steps) {
    const [folder, date] = [dirname(target), new Date(listed.modifiedAt)];
    if (date >= (dates.get(folder) ?? date)) dates.set(folder, date);
  }
  // An empty one is what a killed restore leaves.
  return new Map([...dates].filter(([folder]) => !existsSync(folder) || readdirSync(folder).length === 0));
}

/** A second name takes no room, and leaves no moment at which the first is missing. */
function duplicate(file: string, copy: string): void {
  mkdirSync(dirname(copy), { recursive: true, mode: 0o700 });
  try {
    linkSync(file, copy);
  } catch {
    copyFileSync(file, copy, constants.COPYFILE_EXCL);
    syncFile(copy);
  }
  syncFolder(dirname(copy));
}

function putBack(kept: string, file: string): void {
  try {
    renameSync(kept, file);
  } catch {
    copyFileSync(kept, file);
  }
  // A rename between two names of one file leaves both.
  rmSync(kept, { force: true });
}

function undo(undoings: readonly (() => void)[], cause: unknown, folders: readonly string[]): void {
  try {
    for (const undoing of undoings.toReversed()) undoing();
  } catch (error) {
    const message = `The restore failed (${messageOf(cause)}), and so did undoing it (${messageOf(error)}).`;
    throw new AmkError("restore_incomplete", message, {
      hint: `What it replaced is in ${folders.join(" and ") || "no folder, as it only added files"}. Mend the cause, and restore again.`,
      cause,
    });
  }
}
