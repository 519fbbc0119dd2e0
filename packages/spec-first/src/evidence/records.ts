import { mkdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { AmkError, isAmkError } from "@amk/core";
import { digest, tidyAnchor, whyUnusable } from "@amk/core/anchors";
import { EditPlan } from "@amk/core/edits";
import { assertNoLinks } from "@amk/core/project";
import { readProjectText } from "@amk/core/text";
import * as v from "valibot";
import type { WrittenCriterion } from "../read/criteria.js";
import type { WrittenSpec } from "../read/spec.js";
import { EVIDENCE_FOLDER, MAX_FILE_BYTES } from "../store/files.js";
import { namesIn, type SpecFolder } from "../store/folder.js";

const VERSION = 1;

const stamped = v.object({
  anchor: v.pipe(
    v.string(),
    v.check((anchor) => anchor === tidyAnchor(anchor) && whyUnusable(anchor) === undefined),
  ),
  stamp: v.string(),
  /** Of the text of the anchor's files. While that is the same, nothing need be parsed. */
  files: v.string(),
  /** Of a test's words, its comments' among them. */
  words: v.optional(v.string()),
});
const run = { command: v.string(), folder: v.string(), at: v.pipe(v.string(), v.isoTimestamp()) };

const schema = v.object({
  wording: v.string(),
  /** The last run that passed. */
  passed: v.optional(
    v.object({
      ...run,
      checkout: v.string(),
      output: v.string(),
      anchors: v.pipe(v.array(stamped), v.nonEmpty()),
      tests: v.pipe(v.array(stamped), v.nonEmpty()),
    }),
  ),
  /** The last run, if it failed. */
  failed: v.optional(v.object(run)),
});
const envelope = v.object({ version: v.number(), checksum: v.optional(v.string()) });

/** One criterion's runs. Each has a file of its own, so that neither writers nor branches collide. */
export type EvidenceRecord = v.InferOutput<typeof schema>;
export type StampedAnchor = v.InferOutput<typeof stamped>;

export interface Reading {
  path: string;
  record?: EvidenceRecord;
  /** Why the file that is there cannot be used. */
  fault?: string;
  isNewer?: boolean;
}

const folderOf = (folder: SpecFolder) => `${folder.path}/${EVIDENCE_FOLDER}`;
const pathOf = (folder: SpecFolder, { id }: WrittenCriterion) => `${folderOf(folder)}/${id.key}.json`;

/** It shows an edit or a merge, whatever the file's layout. It is no signature: anyone can work it out. */
const checksumOf = (record: EvidenceRecord) => digest(JSON.stringify(v.parse(schema, record)));

/** Tells this checkout from its clones and copies, and gives nothing away. */
export function checkoutMark(root: string): string {
  return digest(`${root}\n${statSync(root).ino}`, 8);
}

/** What is on record for each criterion. Evidence follows the wording, so that a new id sheds none. */
export function readRecords(root: string, { folder, criteria }: WrittenSpec): Map<WrittenCriterion, Reading> {
  const stored = readAll(root, folderOf(folder));
  if (!stored) {
    const fault = `${folderOf(folder)} cannot be read as a folder`;
    return new Map(criteria.map((criterion) => [criterion, { path: pathOf(folder, criterion), fault }]));
  }
  const unclaimed = new Set(stored);
  const readings = new Map<WrittenCriterion, Reading>();

  const hasId = (criterion: WrittenCriterion, { path }: Reading) => path === pathOf(folder, criterion);
  const hasWording = ({ wording }: WrittenCriterion, { record }: Reading) => record?.wording === wording;
  for (const signs of [[hasId, hasWording], [hasWording], [hasId]]) {
    for (const criterion of criteria.filter((each) => !readings.has(each))) {
      const reading = [...unclaimed].find((each) => signs.every((has) => has(criterion, each)));
      if (!reading) continue;
      readings.set(criterion, reading);
      unclaimed.delete(reading);
    }
  }
  return readings;
}

function readAll(root: string, folder: string): Reading[] | undefined {
  try {
    assertNoLinks(root, folder);
    const names = namesIn(join(root, folder)).filter((name) => name.endsWith(".json"));
    return names.map((name) => readRecord(root, `${folder}/${name.normalize("NFC")}`));
  } catch (error) {
    if (isAmkError(error)) return undefined;
    throw error;
  }
}

function readRecord(root: string, path: string): Reading {
  try {
    const stored: unknown = JSON.parse(readProjectText(root, path, { maxBytes: MAX_FILE_BYTES }));
    const { version, checksum } = v.parse(envelope, stored);
    if (version > VERSION) return { path, fault: `a newer amk wrote ${path}`, isNewer: true };
    const record = v.parse(schema, stored);
    return checksum === checksumOf(record) ? { path, record } : { path, fault: `${path} has been edited` };
  } catch (error) {
    return { path, fault: `${path} ${isAmkError(error) ? "cannot be read" : "is damaged"}` };
  }
}

/** As `readRecords`, for one who is about to write. What a newer amk wrote is left as it is. */
export function replaceableRecords(root: string, spec: WrittenSpec): Map<WrittenCriterion, Reading> {
  for (const criterion of spec.criteria) assertNoLinks(root, pathOf(spec.folder, criterion));
  const readings = readRecords(root, spec);
  const newer = [...readings.values()].find(({ isNewer }) => isNewer);
  if (newer) throw new AmkError("newer_format", `A newer amk wrote ${newer.path}.`, { hint: "Update amk." });
  return readings;
}

/**
 * Stores each record that `revise` returns. Those of renumbered criteria move to their new ids in the same step,
 * since their old files may be the ones that are overwritten.
 */
export function reviseRecords(
  root: string,
  spec: WrittenSpec,
  revise: (criterion: WrittenCriterion, earlier: EvidenceRecord | undefined) => EvidenceRecord | undefined,
): void {
  const { folder, criteria } = spec;
  const readings = replaceableRecords(root, spec);
  const plan = new EditPlan(root);
  const records = new Map<string, EvidenceRecord>();
  for (const criterion of criteria) {
    const path = pathOf(folder, criterion);
    const { path: from = path, record: earlier } = readings.get(criterion) ?? {};
    if (from !== path) plan.remove(from);
    const record = revise(criterion, earlier) ?? (from === path ? undefined : earlier);
    if (record) records.set(path, record);
  }

  for (const [path, record] of records) {
    const text = JSON.stringify({ version: VERSION, ...record, checksum: checksumOf(record) }, null, 2);
    plan.write(path, `${text}\n`, { mode: folder.isPrivate ? 0o600 : undefined });
  }
  mkdirSync(join(root, folderOf(folder)), { recursive: true });
  plan.apply();
}
