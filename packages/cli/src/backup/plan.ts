import { createReadStream, lstatSync } from "node:fs";
import { join } from "node:path";
import { AmkError } from "@amk/core";
import { assertNoLinks } from "@amk/core/project";
import { areSame, digestOf, digestOfFile } from "./digest.js";
import { entryName, type ListedFile, type Manifest } from "./manifest.js";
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
    for (const listed of files) {
      const entry = entryName(name, listed.path);
      if (!belongsTo(place, listed.path)) {
        plan.leftOut.push({ name: entry, reason: "its skill keeps no such file" });
        continue;
      }
      assertNoLinks(place.location, listed.path);
      const target = join(place.location, listed.path);
      plan.steps.push({ place, listed, entry, target, action: await actionFor(place, listed, target) });
    }
  }
  return { ...plan, steps: keepLedgersWhole(plan.steps) };
}

/** The files that a ledger names belong together, as a log does with the record of its latest line. */
function keepLedgersWhole(steps: readonly Step[]): Step[] {
  const grown = new Set(steps.filter(({ action }) => action === "keep").map(({ place }) => place));
  const isPartOfGrown = ({ place, action }: Step) => action === "replace" && place.files && grown.has(place);
  return steps.map((step) => (isPartOfGrown(step) ? { ...step, action: "keep" } : step));
}

async function actionFor({ kind }: Place, listed: ListedFile, target: string): Promise<Action> {
  const stats = lstatSync(target, { throwIfNoEntry: false });
  if (!stats) return "add";
  if (!stats.isFile()) {
    throw new AmkError(
      "restore_blocked",
      `${target} is not a regular file, and the backup has one of that name.`,
      {
        hint: "Nothing was changed. Move it away, and try again.",
      },
    );
  }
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
