import type { Spec } from "../model.js";
import { describeCriterion, isMet, quoted } from "../wording.js";

/** What an agent needs in order to carry on, with the criteria that are left first. */
export function summaryOf({ slug, criteria, progress, next }: Spec, maxCriteria: number): string[] {
  const shown = criteria.toSorted((a, b) => Number(isMet(a)) - Number(isMet(b)));
  const rest = shown.splice(maxCriteria);
  return [
    ...shown.map(describeCriterion),
    ...(rest.length > 0 ? [`${rest.length} more: amk spec status ${slug}`] : []),
    ...(progress === undefined ? [] : [`Last progress: ${quoted(progress, 240)}`]),
    `Next: ${next}`,
  ];
}
