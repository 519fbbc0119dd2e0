import { AmkError } from "@amk/core";
import { listed } from "@amk/core/output";
import type { Context } from "../context.js";
import { invalid } from "../input.js";
import type { RecordedRecap } from "./model.js";
import { recordSchema } from "./schema.js";

/** Newest first. */
export async function readRecaps(context: Context): Promise<RecordedRecap[]> {
  return (await context.learning())
    .read("recaps", recordSchema)
    .map(({ id, record }) => ({ id, ...record }))
    .sort((a, b) => Date.parse(b.at) - Date.parse(a.at));
}

/** By a start or an end of its id that no other has. Without one, the latest. */
export async function findRecap(context: Context, id: string | undefined): Promise<RecordedRecap> {
  const all = await readRecaps(context);
  const found = id ? all.filter((each) => each.id.startsWith(id) || each.id.endsWith(id)) : all.slice(0, 1);
  if (found.length === 1 && found[0]) return found[0];

  if (found.length > 1) {
    const hint = `Choose one: ${listed(
      found.map((each) => each.id),
      5,
    )}`;
    throw new AmkError("ambiguous_recap", `${JSON.stringify(id)} names ${found.length} recaps.`, {
      kind: "usage",
      hint,
    });
  }
  throw new AmkError(
    "recap_not_found",
    id ? `There is no recap ${JSON.stringify(id)}.` : "No recap has been recorded.",
    {
      hint:
        all.length > 0
          ? '"amk recap list" lists them.'
          : 'Record one with "amk recap record --summary TEXT".',
    },
  );
}

export async function removeRecap(context: Context, id: string): Promise<RecordedRecap> {
  if (id.trim() === "") throw invalid("The id is blank.", '"amk recap list" lists the recaps.');
  const recap = await findRecap(context, id);
  (await context.learning()).remove("recaps", recap.id);
  return recap;
}
