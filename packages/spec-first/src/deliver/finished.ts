import type { AnchorState } from "@amk/core/anchors";
import type { Context } from "../context.js";
import type { Criterion } from "../model.js";
import { isMet } from "../wording.js";

export function isDue({ settings }: Context, criterion: Criterion): boolean {
  return criterion.state === "ticked" ? settings.requireEvidence : !isMet(criterion);
}

/** The code and tests that a criterion's evidence rests on. */
export function groundsOf({ evidence }: Criterion): AnchorState[] {
  return [...(evidence?.anchors ?? []), ...(evidence?.tests ?? [])];
}

/** Whether each criterion has been met. Later changes to the code may reopen some, but nobody is building it now. */
export function wasFinished(context: Context, criteria: readonly Criterion[]): boolean {
  const wasMet = (criterion: Criterion) =>
    !isDue(context, criterion) || groundsOf(criterion).some(({ state }) => state !== "current");
  return criteria.length > 0 && criteria.every(wasMet);
}
