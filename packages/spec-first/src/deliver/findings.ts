import type { Finding, FindingsRequest } from "@amk/core";
import { matcherOf, splitAnchor, type AnchorState } from "@amk/core/anchors";
import type { Context } from "../context.js";
import { judgeCriteria } from "../evidence/criterion-state.js";
import type { Criterion } from "../model.js";
import { readSpec } from "../read/spec.js";
import type { SpecFolder } from "../store/folder.js";
import { describeCriterion, verifyCommand } from "../wording.js";
import { groundsOf, isDue, wasFinished } from "./finished.js";
import { isRecent } from "./recent.js";

/** What recent, unfinished specs still lack, and what this work has reopened in any other. The reopened come first. */
export async function openCriteria(
  context: Context,
  folders: readonly SpecFolder[],
  { paths }: FindingsRequest,
): Promise<Finding[]> {
  const isInWork = ({ anchor }: AnchorState) => paths.some(matcherOf(splitAnchor(anchor).path));
  const isReopenedHere = (criterion: Criterion) =>
    groundsOf(criterion).some((ground) => ground.state !== "current" && isInWork(ground));

  const open: { criterion: Criterion; folder: SpecFolder }[] = [];
  for (const folder of folders) {
    const criteria = await judgeCriteria(context, readSpec(context.root, folder));
    const due = criteria.filter((criterion) => isDue(context, criterion));
    const isActive = isRecent(context, folder) || criteria.flatMap(groundsOf).some(isInWork);
    const bearing = wasFinished(context, criteria) ? due.filter(isReopenedHere) : isActive ? due : [];
    open.push(...bearing.map((criterion) => ({ criterion, folder })));
  }

  const rank = ({ state }: Criterion) => Number(state !== "reopened");
  return open
    .sort((a, b) => rank(a.criterion) - rank(b.criterion))
    .map(({ criterion, folder }) => ({
      path: criterion.path,
      line: criterion.line,
      text: describeCriterion(criterion),
      about: groundsOf(criterion).flatMap(({ anchor, state, movedTo = [] }) =>
        state === "current" ? [] : [anchor, ...movedTo],
      ),
      fix: verifyCommand(folder.slug, criterion),
      isPrivate: folder.isPrivate,
    }));
}
