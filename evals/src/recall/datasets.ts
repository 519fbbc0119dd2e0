import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import { AmkError } from "@amk/core";
import { validate } from "@amk/core/skill";
import { parseJsonc, readText } from "@amk/core/text";
import * as v from "valibot";

const entry = v.object({
  session: v.string(),
  speaker: v.optional(v.string()),
  at: v.optional(v.string()),
  text: v.string(),
});
const query = v.object({ text: v.string(), relevant: v.pipe(v.array(v.number()), v.nonEmpty()) });
/** A prompt that should bring up `session`, or without one, nothing. */
const prompt = v.object({ text: v.string(), session: v.optional(v.string()) });
const scope = v.object({
  entries: v.array(entry),
  queries: v.array(query),
  prompts: v.optional(v.array(prompt), []),
});
const dataset = v.object({ scopes: v.pipe(v.array(scope), v.nonEmpty()) });

export type Entry = v.InferOutput<typeof entry>;
export type Prompt = v.InferOutput<typeof prompt>;
/** The entries of one store, and what is asked of it. */
export type Scope = v.InferOutput<typeof scope>;

export interface Dataset {
  name: string;
  scopes: Scope[];
}

export const OWN_SET = "coding-conversations";
/** These belong to their authors, and are read from a folder that the user names. */
const PUBLIC_SETS = ["locomo-first5", "sde-bench", "agent-memory-kit", "cosqa-dev"];

/** The project's own set, then the public sets in `folder` if one is given. */
export function loadDatasets(folder?: string): Dataset[] {
  const own = fileURLToPath(new URL(`../../data/${OWN_SET}.json`, import.meta.url));
  const others = folder === undefined ? [] : PUBLIC_SETS.map((name) => join(folder, `${name}.json`));
  return [own, ...others].map(loadDataset);
}

export function loadDataset(file: string): Dataset {
  const hint = `Mend ${file}. docs/benchmarks.md#session-memory gives the format.`;
  const { scopes } = validate(dataset, parseJsonc(readText(file, { maxBytes: 500_000_000 })), hint);
  for (const { entries, queries } of scopes) {
    const stray = queries.find(({ relevant }) => relevant.some((index) => entries[index] === undefined));
    if (stray)
      throw new AmkError("invalid_input", `"${stray.text}" names an entry that is not there.`, { hint });
  }
  return { name: basename(file, ".json"), scopes };
}
