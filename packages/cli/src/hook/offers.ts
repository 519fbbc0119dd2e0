import type { Offer } from "@amk/core";
import { estimateTokens } from "@amk/core/output";
import { readSettings } from "@amk/core/project";
import * as v from "valibot";

export const DEFAULT_BUDGET = 600;

/** Beyond this, hosts put the text in a file and show the agent only its start. */
const MAX_BUDGET = 2_000;

const RANGE = `It must be a number of tokens from 0 to ${MAX_BUDGET}`;
export const HookSettings = v.strictObject({
  budget: v.optional(
    v.pipe(v.number(RANGE), v.minValue(0, RANGE), v.maxValue(MAX_BUDGET, RANGE)),
    DEFAULT_BUDGET,
  ),
});

export async function readBudget(root: string): Promise<number> {
  return (await readSettings(root, "hooks", HookSettings)).budget;
}

/** As many of `offers`, which come best first, as fit whole. */
export function mergeOffers(offers: readonly Offer[], budget: number): string {
  let merged = "";
  for (const text of new Set(offers.map((offer) => offer.text))) {
    const longer = merged === "" ? text : `${merged}\n\n${text}`;
    if (estimateTokens(longer) <= budget) merged = longer;
  }
  return merged;
}
