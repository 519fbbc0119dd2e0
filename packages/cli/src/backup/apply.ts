import { randomUUID } from "node:crypto";
import {
  constants,
  copyFileSync,
  existsSync,
  linkSync,
  mkdirSync,
  renameSync,
  rmSync,
  utimesSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { AmkError, messageOf, type Reporter } from "@amk/core";
import { assertNoLinks, ensurePrivateFolder, PRIVATE_FOLDERS } from "@amk/core/project";
import type { Database } from "@amk/core/sqlite";
import type { Archive } from "./archive.js";
import { lockDatabase, SIDE_FILES } from "./database.js";
import { areSame } from "./digest.js";
import { explainNoRoom, withTemporaries, writeNewFile } from "./disk.js";
import { damagedBackup } from "./manifest.js";
import { DRAFT_PREFIX, isHiddenFromGit, type Place } from "./places.js";
import type { Step } from "./plan.js";

/** A step whose new content lies beside its target, so that one rename puts it in place. */
interface Drafted extends Step {
  draft: string;
}

const replacedFolder = ({ scope }: Place) => (scope === "user" ? "replaced" : PRIVATE_FOLDERS.replaced);

/** Where a restore keeps what it replaces: a folder for each restore lies below this. */
export const asideRoot = (place: Place): string => join(place.base, replacedFolder(place));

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
      for (const { place, target } of steps) {
        const lock = place.kind === "database" ? await lockDatabase(target) : undefined;
        if (lock) locks.push(lock);
      }
      // Windows cannot replace a file that is open, which there keeps others out as well as a lock does.
      if (process.platform === "win32") unlock();
      return swapIn(drafted);
    });
  } catch (error) {
    throw explainNoRoom(error, "the restored files");
  } finally {
    unlock();
  }
}

/** All that takes room or time happens here, before any of the user's files is touched. */
async function writeDrafts(
  archive: Archive,
  steps: readonly Step[],
  temporaries: string[],
  { onProgress }: Reporter,
) {
  for (const place of placesOf(steps).filter(isHiddenFromGit)) ensurePrivateFolder(place.base, place.folder);
  const wanted = new Map(steps.map((step) => [step.entry, step]));
  const drafted: Drafted[] = [];
  const changedMeanwhile = () => damagedBackup(archive.file, "it changed after it was verified");

  await archive.read(async ({ name, content }) => {
    const step = wanted.get(name);
    if (!step) return;
    wanted.delete(name);
    onProgress?.({ step: "Restoring", done: drafted.length, total: steps.length });

    const draft = join(dirname(step.target), DRAFT_PREFIX + randomUUID());
    mkdirSync(dirname(draft), { recursive: true, mode: 0o700 });
    temporaries.push(draft);
    if (!areSame(await writeNewFile(draft, content), step.listed)) throw changedMeanwhile();
    utimesSync(draft, new Date(), new Date(step.listed.modifiedAt));
    drafted.push({ ...step, draft });
  });
  if (wanted.size > 0) throw changedMeanwhile();
  return drafted;
}

const placesOf = (steps: readonly Step[]) => [...new Set(steps.map(({ place }) => place))];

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
    const folder = join(ensurePrivateFolder(place.base, replacedFolder(place)), moment);
    const kept = join(folder, entry + suffix);
    duplicate(file, kept);
    folders.add(folder);
    undoings.push(() => putBack(kept, file));
    return true;
  }

  try {
    for (const step of steps) {
      for (const suffix of step.place.kind === "database" ? SIDE_FILES : []) {
        if (setAside(step, suffix)) rmSync(step.target + suffix);
      }
      if (!setAside(step)) undoings.push(() => rmSync(step.target, { force: true }));
      renameSync(step.draft, step.target);
    }
  } catch (error) {
    undo(undoings, error, [...folders]);
    throw error;
  }
  return [...folders];
}

/** A second name takes no room, and leaves no moment at which the first is missing. */
function duplicate(file: string, copy: string): void {
  mkdirSync(dirname(copy), { recursive: true, mode: 0o700 });
  try {
    linkSync(file, copy);
  } catch {
    copyFileSync(file, copy, constants.COPYFILE_EXCL);
  }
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
