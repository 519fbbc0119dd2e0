import { createReadStream, lstatSync } from "node:fs";
import { join } from "node:path";
import { AmkError } from "@amk/core";
import { assertNoLinks } from "@amk/core/project";
import { areSame, digestOf, digestOfFile } from "./digest.js";
import { entryName, foldersAbove, type ListedFile, type Manifest } from "./manifest.js";
import { assertKnown, assertTrusted, belongsTo, type Place } from "./places.js";

/** `keep` is for a ledger that has only grown since the backup: restoring it would drop its later lines. */
export type Action = "add" | "replace" | "unchanged" | "keep";

export interface Step {
  place: Place;
  listed: ListedFile;
  /** The file's name in the archive. */
  entry: string;
  target: string;
  action: Action;
}

export interface Plan {
  steps: Step[];
  leftOut: { name: string; reason: string }[];
}

export interface Choice {
  /** Empty for every item. */
  only: readonly string[];
  exclude: readonly string[];
}

export const isChange = ({ action }: { action: Action }): boolean => action === "add" || action === "replace";

export const placesOf = (steps: readonly Step[]): Place[] => [...new Set(steps.map(({ place }) => place))];

/** An archive only names its items. Where each goes is what the skills installed here declare. */
export async function planRestore(
  manifest: Manifest,
  places: readonly Place[],
  { only, exclude }: Choice,
): Promise<Plan> {
  assertKnown([...only, ...exclude], manifest.items);
  const plan: Plan = { steps: [], leftOut: [] };

  for (const { name, files } of manifest.items) {
    const place = places.find((each) => each.name === name);
    const isChosen = !exclude.includes(name) && (only.length === 0 || only.includes(name));
    if (!isChosen || !place) {
      const reason = isChosen ? "its skill is not installed, or is switched off" : "it was not chosen";
      plan.leftOut.push({ name, reason });
      continue;
    }

    await assertTrusted(place);
    await assertCollected(place);
    const steps: Step[] = [];
    for (const listed of files) {
      const entry = entryName(name, listed.path);
      if (!belongsTo(place, listed.path)) {
        plan.leftOut.push({ name: entry, reason: "its skill keeps no such file" });
        continue;
      }
      assertNoLinks(place.location, listed.path);
      assertUnobstructed(place, listed.path);
      const target = join(place.location, listed.path);
      steps.push({ place, listed, entry, target, action: await actionFor(place, listed, target) });
    }

    const whole = keepLedgerWhole(steps);
    const isAnotherHistory = place.kind === "ledger" && whole.some(({ action }) => action === "replace");
    // What the ledger here records, such as a tool that is still installed, would then be unaccounted for.
    if (isAnotherHistory && !only.includes(name))
      plan.leftOut.push({ name, reason: `the one here differs. To replace it, use --only ${name}` });
    else plan.steps = plan.steps.concat(whole);
  }
  return plan;
}

/** Data that stayed elsewhere would be mixed into the restored data later. */
async function assertCollected(place: Place): Promise<void> {
  if ((await place.collect?.()) ?? true) return;
  throw new AmkError(
    "store_unwritable",
    `Some of ${place.name} lies outside ${place.location}, and cannot be moved.`,
    {
      hint: `Nothing was changed. Restore outside any sandbox, with write access, or add --exclude ${place.name}.`,
    },
  );
}

/** The files that a ledger names belong together, as a log does with the record of its latest line. */
function keepLedgerWhole(steps: Step[]): Step[] {
  const hasGrown = steps.some(({ place, action }) => action === "keep" && place.files);
  return steps.map((step) => (hasGrown && step.action === "replace" ? { ...step, action: "keep" } : step));
}

/** Refuses a file where the backup has a folder, and the reverse. */
function assertUnobstructed({ location }: Place, path: string): void {
  for (const part of [...foldersAbove(path), path]) {
    const stats = lstatSync(join(location, part), { throwIfNoEntry: false });
    if (!stats) return;
    if (part === path ? stats.isFile() : stats.isDirectory()) continue;
    const kind = part === path ? "regular file" : "folder";
    const message = `${join(location, part)} is not a ${kind}, and the backup has one of that name.`;
    throw new AmkError("restore_blocked", message, {
      hint: "Nothing was changed. Move it away, and try again.",
    });
  }
}

async function actionFor({ kind }: Place, listed: ListedFile, target: string): Promise<Action> {
  const stats = lstatSync(target, { throwIfNoEntry: false });
  if (!stats) return "add";
  // Part of a database is in its log, so its file's bytes say nothing.
  if (kind === "database") return "replace";
  if (stats.size === listed.bytes && areSame(await digestOfFile(target), listed)) return "unchanged";
  const hasOnlyGrown = kind === "ledger" && stats.size > listed.bytes && (await startsWith(target, listed));
  return hasOnlyGrown ? "keep" : "replace";
}

async function startsWith(file: string, start: ListedFile): Promise<boolean> {
  return (
    start.bytes === 0 || areSame(await digestOf(createReadStream(file, { end: start.bytes - 1 })), start)
  );
}
