import { randomUUID } from "node:crypto";
import { mkdirSync, rmSync, statfsSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { AmkError, systemErrorCode, type Reporter } from "@amk/core";
import { ensurePrivateFolder, privateDataBase } from "@amk/core/project";
import type { Archive } from "./archive.js";
import { namesIn } from "./capture.js";
import { areSame } from "./digest.js";
import { noRoom, writeNewFile } from "./disk.js";
import { damagedBackup } from "./manifest.js";
import { DRAFTS_PREFIX, isHiddenFromGit, type Place } from "./places.js";
import { placesOf, type Step } from "./plan.js";
import { size } from "./render.js";

/** A step whose new content lies on its target's disk, so that one rename puts it in place. */
export interface Drafted extends Step {
  draft: string;
}

/** All that takes room or time happens here, before any of the user's files is touched. */
export async function writeDrafts(
  archive: Archive,
  steps: readonly Step[],
  temporaries: string[],
  { onProgress }: Reporter,
): Promise<Drafted[]> {
  const wanted = new Map<string, Drafted>();
  for (const place of placesOf(steps)) {
    const folder = newDraftsFolder(place);
    temporaries.push(folder);
    // Each makes its own folder before it looks, so two that start together cannot both go on.
    assertAlone(place);
    const own = steps.filter((step) => step.place === place);
    assertRoom(place, own);
    for (const step of own) wanted.set(step.entry, { ...step, draft: join(folder, randomUUID()) });
  }

  const drafted = [...wanted.values()];
  const changedMeanwhile = () => damagedBackup(archive.file, "it changed after it was verified");
  await archive.read(async ({ name, bytes, content }) => {
    const step = wanted.get(name);
    if (!step) return;
    onProgress?.({ step: "Restoring", done: steps.length - wanted.size, total: steps.length });
    wanted.delete(name);

    const { draft, listed } = step;
    if (bytes !== listed.bytes || !areSame(await writeNewFile(draft, content), listed))
      throw changedMeanwhile();
    utimesSync(draft, new Date(), new Date(listed.modifiedAt));
  });
  if (wanted.size > 0) throw changedMeanwhile();
  return drafted;
}

/** It ignores itself, so git never sees what a killed restore leaves. */
function newDraftsFolder(place: Place): string {
  const { base, folder, location } = place;
  if (place.scope === "private") privateDataBase(place.project).prepare();
  if (isHiddenFromGit(place)) ensurePrivateFolder(base, folder);
  else mkdirSync(location, { recursive: true, mode: 0o700 });
  return ensurePrivateFolder(location, `${DRAFTS_PREFIX}${process.pid}.${randomUUID()}`);
}

/** Removes the drafts of a restore that was killed. */
export function removeOldDrafts({ location }: Place): void {
  for (const name of draftsIn(location).filter((each) => !isInUse(each)))
    rmSync(join(location, name), { recursive: true, force: true });
}

/** A folder of drafts is also a lock, and one that a restore does not leave behind. */
function assertAlone({ name, location }: Place): void {
  const other = draftsIn(location).find(isInUse);
  if (other === undefined) return;
  throw new AmkError("store_busy", `Another restore is writing ${name}.`, {
    hint: `Nothing was changed. Try again when it has finished. If none is running, delete ${join(location, other)}.`,
  });
}

const draftsIn = (location: string) => namesIn(location).filter((name) => name.startsWith(DRAFTS_PREFIX));

/** Whether the folder is named after another process that still runs. */
function isInUse(folder: string): boolean {
  const pid = Number(/^(\d+)\./.exec(folder.slice(DRAFTS_PREFIX.length))?.[1]);
  if (!pid || pid === process.pid) return false;
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return systemErrorCode(error) === "EPERM";
  }
}

/** A small archive can unpack to a thousand times its size, and filling the disk to find out would harm others. */
function assertRoom({ name, location }: Place, steps: readonly Step[]): void {
  const needed = steps.reduce((sum, { listed }) => sum + listed.bytes, 0);
  const { blocks, bavail, bsize } = statfsSync(location);
  // Some network disks give no figures.
  if (blocks > 0 && needed > bavail * bsize)
    throw noRoom(name, `it needs ${size(needed)}, and ${location} has ${size(bavail * bsize)} free`);
}
