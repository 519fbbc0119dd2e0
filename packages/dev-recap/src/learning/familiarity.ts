import * as v from "valibot";
import { LEVELS, type Familiarity } from "../choices.js";
import type { Context } from "../context.js";
import { requireChoice } from "../input.js";

const schema = v.object({ level: v.picklist(LEVELS) });

export async function readFamiliarity(context: Context): Promise<Familiarity | null> {
  return (await context.learning()).read("familiarity", schema)[0]?.record.level ?? null;
}

export async function setFamiliarity(context: Context, level: Familiarity): Promise<void> {
  requireChoice("level of familiarity", level, LEVELS);
  // Reading first refuses to replace what a newer amk wrote.
  await readFamiliarity(context);
  (await context.learning()).write("familiarity", "level", { level });
}
