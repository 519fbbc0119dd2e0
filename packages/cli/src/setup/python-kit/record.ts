// What `init` did to the kit, so that `uninstall` can undo it. It holds commands, so it lies where no clone can write.
import { isAbsolute, join, relative } from "node:path";
import { AmkError } from "@amk/core";
import type { EditPlan } from "@amk/core/edits";
import { dataFolders, findWorktree, type DataFolder } from "@amk/core/project";
import * as v from "valibot";
import { digestOf, MarkSchema } from "../../edits/part.js";

const VERSION = 1;

const ChangeSchema = v.object({
  path: v.pipe(
    v.string(),
    v.check((path) => !isAbsolute(path)),
  ),
  /** The file as it was, in base64. It is absent if there was none. */
  before: v.optional(v.string()),
  mode: v.optional(v.number()),
  /** A digest of the file as it was left. It is absent if the file was removed. */
  after: v.optional(v.string()),
  /** What was taken out, to put back into a file that has been edited since. */
  text: v.optional(v.string()),
  marks: v.optional(v.array(MarkSchema)),
});
export type Change = v.InferOutput<typeof ChangeSchema>;

const RecordSchema = v.object({
  isPrivate: v.boolean(),
  /** Oldest first. */
  changes: v.array(ChangeSchema),
  /** The size and time of each file when it was imported. */
  imported: v.record(v.string(), v.string()),
});
export type Migration = v.InferOutput<typeof RecordSchema>;

export const recordFolder = (root: string): DataFolder => dataFolders(root, "retired").main;

/** Worktrees share the folder, and each has a record of its own. */
export function recordPath(root: string): string {
  const worktree = findWorktree(root);
  const owner = worktree ? relative(worktree.commonFolder, worktree.gitFolder) : "";
  return join(recordFolder(root).location, `${digestOf(owner)}.json`);
}

export function readRecord(files: EditPlan, root: string): Migration | undefined {
  const path = recordPath(root);
  const text = files.readText(path);
  if (text === undefined) return undefined;
  const { output } = v.safeParse(v.pipe(v.string(), v.parseJson()), text);
  if (v.is(v.object({ version: v.pipe(v.number(), v.gtValue(VERSION)) }), output))
    throw new AmkError("newer_format", `A newer amk wrote ${path}.`, { hint: "Update amk." });
  if (v.is(RecordSchema, output)) return output;
  throw new AmkError("invalid_receipt", `${path} is damaged.`, {
    hint: "Delete it. The Python kit's files can then be brought back only from git.",
  });
}

export function writeRecord(files: EditPlan, root: string, record: Migration | undefined): void {
  if (!record) return files.remove(recordPath(root));
  files.write(recordPath(root), `${JSON.stringify({ version: VERSION, ...record })}\n`, { mode: 0o600 });
}
