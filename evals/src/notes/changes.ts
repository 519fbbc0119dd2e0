import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import * as v from "valibot";

/** One small change of meaning: `text` takes the place of one whole line. */
const ChangeSchema = v.object({ kind: v.string(), line: v.number(), text: v.string() });

/** A definition as the language's own parser sees it, with changes that could be made inside it. */
export const DefinitionSchema = v.object({
  path: v.string(),
  name: v.string(),
  start: v.number(),
  end: v.number(),
  changes: v.array(ChangeSchema),
});

export type Change = v.InferOutput<typeof ChangeSchema>;
export type Definition = v.InferOutput<typeof DefinitionSchema>;

/** A definition, and the change that was picked for it. */
export interface Target extends Omit<Definition, "changes"> {
  change: Change;
}

export function applyChanges(root: string, targets: readonly Target[]): void {
  for (const { path, change } of targets) {
    const lines = readFileSync(join(root, path), "utf8").split("\n");
    lines[change.line - 1] = change.text;
    writeFileSync(join(root, path), lines.join("\n"));
  }
}
