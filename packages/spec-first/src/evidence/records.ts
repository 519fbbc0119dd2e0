import { existsSync, mkdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { AmkError, isAmkError } from "@amk/core";
import { tidyAnchor, whyUnusable } from "@amk/core/anchors";
import { EditPlan } from "@amk/core/edits";
import { assertNoLinks } from "@amk/core/project";
import { readProjectText } from "@amk/core/text";
import * as v from "valibot";
import type { Id } from "../read/ids.js";
import { EVIDENCE_FOLDER, MAX_FILE_BYTES } from "../store/files.js";
import type { SpecFolder } from "../store/folder.js";

const VERSION = 1;

const stamped = v.object({
  anchor: v.pipe(
    v.string(),
    v.check((anchor) => anchor === tidyAnchor(anchor) && whyUnusable(anchor) === undefined),
  ),
  stamp: v.string(),
  /** Of the text of the anchor's files. While that is the same, nothing need be parsed. */
  files: v.string(),
});
const time = v.pipe(v.string(), v.isoTimestamp());

const schema = v.object({
  version: v.literal(VERSION),
  criterion: v.string(),
  wording: v.string(),
  command: v.string(),
  folder: v.string(),
  verifiedAt: time,
  /** When the same command was run again, and failed. */
  failedAt: v.optional(time),
  output: v.string(),
  anchors: v.pipe(v.array(stamped), v.nonEmpty()),
  tests: v.pipe(v.array(stamped), v.nonEmpty()),
});

/** One criterion's evidence. Each has a file of its own, so that neither writers nor branches collide. */
export type EvidenceRecord = Omit<v.InferOutput<typeof schema>, "version">;
export type StampedAnchor = v.InferOutput<typeof stamped>;

export interface Reading {
  record?: EvidenceRecord;
  /** Why the file that is there cannot be used. */
  fault?: string;
  isNewer?: boolean;
}

const pathOf = (folder: SpecFolder, id: Id) => `${folder.path}/${EVIDENCE_FOLDER}/${id.key}.json`;

export function readRecord(root: string, folder: SpecFolder, id: Id): Reading {
  const path = pathOf(folder, id);
  if (!existsSync(join(root, path))) return {};
  try {
    const stored: unknown = JSON.parse(readProjectText(root, path, { maxBytes: MAX_FILE_BYTES }));
    if (v.is(v.object({ version: v.pipe(v.number(), v.gtValue(VERSION)) }), stored))
      return { fault: `a newer amk wrote ${path}`, isNewer: true };
    return { record: v.parse(schema, stored) };
  } catch (error) {
    return { fault: `${path} ${isAmkError(error) ? "cannot be read" : "is damaged"}` };
  }
}

/** The record that a new one would replace. What a newer amk wrote is left as it is. */
export function replaceableRecord(root: string, folder: SpecFolder, id: Id): EvidenceRecord | undefined {
  assertNoLinks(root, pathOf(folder, id));
  const { record, isNewer } = readRecord(root, folder, id);
  if (!isNewer) return record;
  throw new AmkError("newer_format", `A newer amk wrote ${pathOf(folder, id)}.`, { hint: "Update amk." });
}

export function writeRecord(root: string, folder: SpecFolder, id: Id, record: EvidenceRecord): void {
  const path = pathOf(folder, id);
  assertNoLinks(root, path);
  mkdirSync(dirname(join(root, path)), { recursive: true });
  const plan = new EditPlan(root);
  const text = `${JSON.stringify({ version: VERSION, ...record }, null, 2)}\n`;
  plan.write(path, text, { mode: folder.isPrivate ? 0o600 : undefined });
  plan.apply();
}
