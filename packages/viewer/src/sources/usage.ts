import * as v from "valibot";
import { LIMITS } from "./limits.js";
import { count, pageOf, type Source } from "./source.js";

const figures = { count, silent: count, failed: count, tokens: count, medianMs: count };

const Usage = v.object({
  ...pageOf(v.object({ via: v.string(), name: v.string(), ...figures })).entries,
  days: count,
  calls: v.object(figures),
  hooks: v.object(figures),
  byDay: v.array(v.object({ day: v.pipe(v.string(), v.isoDate()), returned: count, injected: count })),
});

export type Usage = v.InferOutput<typeof Usage>;

export async function readUsage({ ask, shared }: Source): Promise<Usage | undefined> {
  return shared ? undefined : ask("usage", { days: LIMITS.days, limit: 200 }, Usage);
}
