import { AmkError } from "@amk/core";
import * as v from "valibot";

export const MANIFEST_NAME = "manifest.json";
export const FORMAT = { format: "amk-backup", version: 1 } as const;

export const ITEM_NAME = /^[a-z0-9]+(?:-[a-z0-9]+)*$/;

/** Git runs what the settings in such a folder name, so none is ever archived or restored. */
export const isGitFolder = (name: string): boolean => name.toLowerCase() === ".git";

/** Windows reads these as separators, drives, streams or the short name of `.git`, and drops a final dot or space. */
const SPECIAL_ON_WINDOWS = /[\\:]|^git~\d+$|[. ]$/i;

/** Whether `path` can only name something below the folder that it is joined to. */
export function staysInside(path: string): boolean {
  const isPlain = (name: string) =>
    !["", ".", ".."].includes(name) &&
    !name.includes("\0") &&
    !isGitFolder(name) &&
    !(process.platform === "win32" && SPECIAL_ON_WINDOWS.test(name));
  return path.split("/").every(isPlain);
}

const isoTime = v.pipe(
  v.string(),
  v.isoTimestamp(),
  v.check((time) => !Number.isNaN(Date.parse(time)), "It is not a time"),
);

const fileSchema = v.object({
  /** Below the item's folder. */
  path: v.pipe(
    v.string(),
    v.maxLength(4096, "It is longer than any path"),
    v.check(staysInside, "It names a place outside its folder"),
  ),
  bytes: v.pipe(v.number(), v.safeInteger(), v.minValue(0)),
  sha256: v.pipe(v.string(), v.regex(/^[0-9a-f]{64}$/, "It is not a SHA-256 digest")),
  modifiedAt: isoTime,
});

const areDistinct = (names: string[]) => new Set(names).size === names.length;

/** The folders that lead to `path`: `a` and `a/b` for `a/b/c`. */
export function foldersAbove(path: string): string[] {
  return [...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index));
}

function canCoexist(files: v.InferOutput<typeof fileSchema>[]): boolean {
  const folders = new Set(files.flatMap(({ path }) => foldersAbove(path)));
  return !files.some(({ path }) => folders.has(path));
}

const itemSchema = v.object({
  name: v.pipe(v.string(), v.regex(ITEM_NAME, "It is not an item's name")),
  files: v.pipe(
    v.array(fileSchema),
    v.check((files) => areDistinct(files.map(({ path }) => path)), "It lists a file twice"),
    v.check(canCoexist, "It lists one name as both a file and a folder"),
  ),
});

const headSchema = v.looseObject({ format: v.literal(FORMAT.format), version: v.number() });

const manifestSchema = v.object({
  format: v.literal(FORMAT.format),
  version: v.literal(FORMAT.version),
  createdAt: isoTime,
  /** The name of the project's folder. No path is kept. */
  project: v.string(),
  items: v.pipe(
    v.array(itemSchema),
    v.check((items) => areDistinct(items.map(({ name }) => name)), "It lists an item twice"),
  ),
});

export type Manifest = v.InferOutput<typeof manifestSchema>;
export type ListedItem = Manifest["items"][number];
export type ListedFile = ListedItem["files"][number];

/** A file's name inside the archive. */
export const entryName = (item: string, path: string): string => `${item}/${path}`;

export function parseManifest(text: string | undefined, archive: string): Manifest {
  const head = v.safeParse(v.pipe(v.string(), v.parseJson(), headSchema), text);
  if (!head.success) throw notABackup(archive, `it has no readable ${MANIFEST_NAME}`);
  if (head.output.version > FORMAT.version) {
    throw new AmkError("newer_format", `A newer amk wrote ${archive}.`, { hint: "Update amk to read it." });
  }

  const { success, output, issues } = v.safeParse(manifestSchema, head.output);
  if (success) return output;
  const [issue] = issues;
  throw damagedBackup(archive, `its manifest is wrong at ${v.getDotPath(issue)}. ${issue.message}`);
}

export function notABackup(archive: string, why: string): AmkError {
  return new AmkError("not_a_backup", `${archive} is not an amk backup: ${why}.`, {
    hint: 'Name a file that "amk backup" wrote.',
  });
}

export function damagedBackup(archive: string, why: string): AmkError {
  return new AmkError("backup_damaged", `${archive} is damaged: ${why}.`, {
    hint: "Nothing was changed. Copy it again from where it came, or use another backup.",
  });
}

/** An item, as commands report it. */
export interface ItemSummary {
  name: string;
  files: number;
  bytes: number;
}

export function summarise({ name, files }: ListedItem): ItemSummary {
  return { name, files: files.length, bytes: files.reduce((sum, { bytes }) => sum + bytes, 0) };
}
