// The files that differ between a commit and the disk.
import { createHash } from "node:crypto";
import { lstatSync, readFileSync } from "node:fs";
import { join, posix } from "node:path";
import { AmkError, isAmkError } from "../errors.js";
import { runGit } from "../git/run-git.js";
import { decodeText } from "../text/decode.js";
import { MAX_BYTES, readBlobs } from "./blobs.js";
import type { Comparison } from "./repositories.js";

export interface FileChange {
  path: string;
  status: "added" | "modified" | "removed" | "renamed";
  /** Its path before it was renamed. */
  was?: string;
}

export interface FileDiff extends FileChange {
  /** Its earlier text; `undefined` if it had none, or none that can be read. */
  before: string | undefined;
}

export interface ListedChange extends FileChange {
  /** git's id for its earlier contents. */
  blob?: string;
}

const REGULAR_FILE = /^100/;
const OBJECT_ID = /^[\da-f]{7,64}$/i;

/** Committed, staged, unstaged and untracked changes. It may list a file that was only touched. */
export async function listChanges(
  root: string,
  { path: prefix, commit }: Comparison,
): Promise<ListedChange[]> {
  return (await listEntries(join(root, prefix), commit)).map((entry) => ({
    ...entry,
    path: posix.join(prefix, entry.path),
    was: entry.was && posix.join(prefix, entry.was),
  }));
}

/** Adds the earlier texts, and drops the files that do not differ after all. Only these files are opened. */
export async function readChanges(
  root: string,
  comparison: Comparison,
  changes: readonly ListedChange[],
): Promise<FileDiff[]> {
  const ids = changes.flatMap(({ blob }) => blob ?? []);
  const blobs = await readBlobs(join(root, comparison.path), ids);

  return changes.flatMap(({ blob, ...change }) => {
    // git lists a file that was only touched too, since it may not write down that it is the same.
    const now = change.status === "modified" ? readIfSmall(join(root, change.path)) : undefined;
    if (now && blob === blobId(now, blob)) return [];

    const bytes = blob === undefined ? undefined : blobs.get(blob);
    const before = bytes && decodeText(bytes);
    return before === undefined || !now || before !== decodeText(now) ? { ...change, before } : [];
  });
}

/**
 * The files that differ from `commit`, without their earlier texts; `undefined` if git cannot say. `commit` may come
 * from stored data: anything but an id is turned away, since git would obey an option in its place.
 */
export async function changesSince(root: string, commit: string): Promise<FileChange[] | undefined> {
  if (!OBJECT_ID.test(commit)) return undefined;
  try {
    return (await listEntries(root, commit)).filter((change) => !isOnlyTouched(root, change));
  } catch (error) {
    if (isAmkError(error)) return undefined;
    throw error;
  }
}

/** git's patch from `commit` to the disk, with `settings` before the command; `undefined` if git cannot say. */
export async function patchSince(
  folder: string,
  commit: string,
  settings: readonly string[],
  options: readonly string[],
): Promise<string | undefined> {
  if (!OBJECT_ID.test(commit)) return undefined;
  return runGit(folder, [
    ...(await withoutFilters(folder)),
    ...settings,
    "diff-index",
    ...options,
    commit,
    "--",
  ]);
}

function isOnlyTouched(root: string, { path, status, blob }: ListedChange): boolean {
  const now = status === "modified" ? readIfSmall(join(root, path)) : undefined;
  if (!now) return false;
  // On Windows, git may have changed the line endings on the way out.
  const asStored = () => Buffer.from(now.toString("latin1").replaceAll("\r\n", "\n"), "latin1");
  return blob === blobId(now, blob) || blob === blobId(asStored(), blob);
}

async function listEntries(folder: string, commit: string | null): Promise<ListedChange[]> {
  const unrecorded = commit === null ? ["--cached", "--others"] : ["--others"];
  const [raw, names] = await Promise.all([
    commit === null ? [] : rawDiff(folder, commit),
    fieldsFrom(folder, ["ls-files", "-z", "--exclude-standard", ...unrecorded]),
  ]);

  const entries = new Map<string, ListedChange>();
  // Each is `:oldMode newMode oldBlob newBlob status`, then a path, or two for a rename.
  for (let at = 0; at < raw.length; at++) {
    const [oldMode = "", newMode = "", blob, , status = ""] = (raw[at] ?? "").slice(1).split(" ");
    const was = status.startsWith("R") ? raw[++at] : undefined;
    const path = raw[++at] ?? "";
    const [existed, exists] = [REGULAR_FILE.test(oldMode), REGULAR_FILE.test(newMode)];
    if (existed && exists) entries.set(path, { path, status: was ? "renamed" : "modified", was, blob });
    else if (existed) entries.set(path, { path, status: "removed", blob });
    else if (exists) entries.set(path, { path, status: "added" });
  }
  for (const path of names) {
    // After `git rm --cached`, a file is both removed and new.
    const blob = entries.get(path)?.blob;
    entries.set(path, { path, status: blob ? "modified" : "added", blob });
  }
  return [...entries.values()];
}

/** Plumbing, since `git diff` writes to the repository and runs its hooks and converters. */
async function rawDiff(folder: string, commit: string): Promise<string[]> {
  const options = ["--raw", "-z", "--no-abbrev", "--find-renames", "--relative", "--ignore-submodules"];
  return fieldsFrom(folder, [...(await withoutFilters(folder)), "diff-index", ...options, commit, "--"]);
}

/** A filter is a command in the repository's settings, which git would run on the files that it compares. */
async function withoutFilters(folder: string): Promise<string[]> {
  const listed = await runGit(folder, ["config", "-z", "--name-only", "--get-regexp", "^filter\\."]);
  const keys = listed?.split("\0").filter(Boolean) ?? [];
  const stubborn = keys.find((key) => key.includes("="));
  if (stubborn === undefined) return keys.flatMap((key) => ["-c", `${key}=`]);
  throw new AmkError(
    "git_failed",
    `git's setting ${stubborn} may run a command, and cannot be switched off.`,
    {
      hint: 'Give that filter a name without "=".',
    },
  );
}

async function fieldsFrom(folder: string, args: readonly string[]): Promise<string[]> {
  const output = await runGit(folder, args);
  if (output !== undefined) return output.split("\0").slice(0, -1);
  throw new AmkError("git_failed", `git could not list the changes in ${folder}.`, {
    hint: 'See what "git status" says there. A partial clone may need "git fetch" first.',
  });
}

function readIfSmall(file: string): Buffer | undefined {
  try {
    return lstatSync(file).size <= MAX_BYTES ? readFileSync(file) : undefined;
  } catch {
    return undefined;
  }
}

/** The id that git would give these bytes, in the same hash as `like`. */
function blobId(bytes: Buffer, like = ""): string {
  const algorithm = like.length === 64 ? "sha256" : "sha1";
  return createHash(algorithm).update(`blob ${bytes.length}\0`).update(bytes).digest("hex");
}
