// The files that have nearly always changed with these, and have not now.
import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Reporter } from "@amk/core";
import { changesSince, patchSince } from "@amk/core/changes";
import { redact } from "@amk/core/redact";
import * as v from "valibot";
import { readCache, writeCache } from "../../../model/caches.js";
import { commitLog, type CommitLog, type LoggedCommit } from "../log.js";
import { visibleAmong } from "../visible.js";
import { learnAndCalibrate, LOWEST_CONFIDENCE } from "./calibrate.js";
import { keyOf, pastChanges, traitKeys } from "./past-changes.js";
import { Rules, type Change } from "./rules.js";
import { COSMETIC, PATCH_OPTIONS, PATCH_SETTINGS, traitsIn } from "./traits.js";

/** A file that did not change, though it did in `together` of the last `outOf` commits that were like this change. */
export interface Companion {
  path: string;
  /** The changed file that it goes with. A new file stands for those that were added to its folder. */
  changesWith: string;
  /** The kind of change to that file in those commits, if it mattered. */
  when?: "added" | "grown" | "shrunk" | "edited";
  /** The declaration that those commits changed, if it mattered. */
  within?: string;
  together: number;
  outOf: number;
}

const COMMITS = 2_000;
/** A rule needs this many commits to reach the lowest confidence, and one more to be tried. */
const MIN_COMMITS = 5;
const MAX_CHANGES = 100;
const KINDS = ["grown", "shrunk", "edited"] as const;

const CACHE = "confidence.json";
const calibrationSchema = v.object({
  commit: v.string(),
  commits: v.number(),
  confidence: v.optional(v.number()),
});

/** `base` is the id of the commit that the files on disk are compared with. It defaults to HEAD. */
export async function companions(
  root: string,
  base: string | undefined,
  reporter: Reporter = {},
  knownLog?: CommitLog,
): Promise<Companion[]> {
  const log = knownLog ?? (await commitLog(root, reporter));
  const commits = log.commits.slice(0, COMMITS).filter(({ files }) => files.length > 0);
  if (!log.repository || commits.length < MIN_COMMITS) return [];
  const since = base ?? log.repository.head;
  const differing = (await changesSince(root, since)) ?? [];
  if (differing.length === 0 || differing.length > MAX_CHANGES) return [];

  const [past, patch] = await Promise.all([
    pastChanges(log.repository, commits, reporter),
    patchSince(root, since, PATCH_SETTINGS, ["--diff-filter=M", ...PATCH_OPTIONS]),
  ]);
  const traits = traitsIn(patch ?? "");
  const changes = differing.flatMap(({ path, status, was }): Change[] => {
    // The log may know a renamed file by either path, and a rename triggers nothing.
    if (status === "renamed")
      return [path, was ?? path].map((each) => ({ path: each, status: "removed", traits: [] }));
    // git's patch leaves out a file in which only spaces changed.
    const own = traits.get(path) ?? (status === "modified" && patch !== undefined ? [COSMETIC] : []);
    return [{ path, status, traits: traitKeys(own) }];
  });

  const rules = new Rules(keyOf(COSMETIC));
  for (const commit of past) rules.learn(commit);
  const all = rules.expectedWith(changes, LOWEST_CONFIDENCE);
  const visible = await visibleAmong(
    root,
    all.flatMap(({ path, trigger }) => [path, trigger.path]),
  );
  const expected = all.filter(
    ({ path, trigger }) => visible.has(path) && visible.has(trigger.path) && existsSync(join(root, path)),
  );
  if (expected.length === 0) return [];

  const needed = neededConfidence(root, commits, past) ?? Infinity;
  return expected
    .filter(({ confidence }) => confidence >= needed)
    .map(({ path, trigger, trait, together, outOf }) => {
      const [kind, within] =
        traits
          .get(trigger.path)
          ?.find((each) => keyOf(each) === trait)
          ?.split(":") ?? [];
      const when = trigger.status === "added" ? "added" : KINDS.find((each) => each === kind);
      return {
        path,
        changesWith: trigger.path,
        ...(when && { when }),
        ...(within && { within: redact(within) }),
        together,
        outOf,
      };
    });
}

/** A calibration is kept until a hundredth of the history is new, or until its last commit is rewritten. */
function neededConfidence(
  root: string,
  commits: readonly LoggedCommit[],
  past: readonly Change[][],
): number | undefined {
  const known = readCache(root, CACHE, calibrationSchema);
  const age = commits.findIndex(({ id }) => id === known?.commit);
  const drift = Math.max(age, Math.abs(past.length - (known?.commits ?? 0)));
  if (age >= 0 && drift <= past.length / 100) return known?.confidence;
  const confidence = learnAndCalibrate(new Rules(keyOf(COSMETIC)), past);
  writeCache(root, CACHE, { commit: commits[0]?.id, commits: past.length, confidence });
  return confidence;
}
