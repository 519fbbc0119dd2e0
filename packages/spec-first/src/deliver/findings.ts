import type { Finding, FindingsRequest } from "@amk/core";
import { matcherOf, splitAnchor } from "@amk/core/anchors";
import type { Context } from "../context.js";
import { judgeCriteria } from "../evidence/criterion-state.js";
import type { Criterion } from "../model.js";
import { readSpec } from "../read/spec.js";
import type { SpecFolder } from "../store/folder.js";
import { describeCriterion, isMet, verifyCommand } from "../wording.js";
import { isRecent } from "./recent.js";

/** What recent specs still lack, and what this work has reopened in any other. The reopened come first. */
export async function openCriteria(
  context: Context,
  folders: readonly SpecFolder[],
  { paths }: FindingsRequest,
): Promise<Finding[]> {
  const isTouched = ({ evidence }: Criterion) =>
    [...(evidence?.anchors ?? []), ...(evidence?.tests ?? [])].some(({ anchor }) =>
      paths.some(matcherOf(splitAnchor(anchor).path)),
    );

  const open: { criterion: Criterion; folder: SpecFolder }[] = [];
  for (const folder of folders) {
    const criteria = await judgeCriteria(context, readSpec(context.root, folder));
    const isDue = (criterion: Criterion) =>
      criterion.state === "ticked" ? context.settings.requireEvidence : !isMet(criterion);
    const bears = isRecent(context, folder) || criteria.some(isTouched);
    if (bears) open.push(...criteria.filter(isDue).map((criterion) => ({ criterion, folder })));
  }

  const rank = ({ state }: Criterion) => Number(state !== "reopened");
  return open
    .sort((a, b) => rank(a.criterion) - rank(b.criterion))
    .map(({ criterion, folder }) => ({
      path: criterion.path,
      line: criterion.line,
      text: describeCriterion(criterion),
      fix: verifyCommand(folder.slug, criterion),
      isPrivate: folder.isPrivate,
    }));
}
