// Which changed files belong to the work, and their two texts.
import { join } from "node:path";
import { isAmkError } from "@amk/core";
import { listChanges, readChanges } from "@amk/core/changes";
import type { Comparison, FileDiff, ListedChange } from "@amk/core/changes";
import {
  hiddenAmongGone,
  isGenerated,
  isMinified,
  isSecretFile,
  type Exclusion,
  type ExclusionReason,
  type FileListing,
} from "@amk/core/files";
import { runGit } from "@amk/core/git";
import { counted } from "@amk/core/output";
import { readProjectText } from "@amk/core/text";
import type { Context } from "../context.js";

export interface ChangedFile extends FileDiff {
  /** Its text now; `undefined` if it is gone or was not read. */
  after: string | undefined;
  /** Why its lines are not looked at, such as `binary`. */
  unread?: string;
}

const MAX_BYTES = 2_000_000;
const MAX_FILES = 5_000;

/** Files excluded for these reasons are still part of a change, and are named without being read. */
const NAMED = new Set<ExclusionReason>([
  "binary",
  "generated",
  "lockfile",
  "minified",
  "secret",
  "unreadable",
]);
const OWN_FILES = /(^|\/)\.agent\/memory\//;

/** With no repository in `found`, every file counts as added. */
export async function changedFiles(
  { root, shared }: Context,
  listing: FileListing,
  found: readonly Comparison[],
) {
  const exclusionOf = exclusionsIn(listing.excluded);
  const { diffs, hidden }: Found = found.length > 0 ? { diffs: [], hidden: [] } : everythingIn(listing);

  for (const comparison of found) {
    const listed = await listChanges(root, comparison);
    const gone = listed.flatMap(({ status, path, was }) => (status === "removed" ? path : (was ?? [])));
    const exclusionOfGone = exclusionsIn(await hiddenAmongGone(root, gone));
    // The earlier name and text of a file that left a hidden place stay hidden.
    const all = listed.map((each): typeof each =>
      each.was && exclusionOfGone(each.was)?.isHidden ? { path: each.path, status: "added" } : each,
    );
    const changes = all.filter(({ path }) => {
      const exclusion = exclusionOfGone(path) ?? exclusionOf(path);
      if (exclusion?.isHidden) hidden.push(`${path} (${exclusion.reason})`);
      // git names a repository inside another as a folder.
      return !exclusion?.isHidden && !OWN_FILES.test(path) && !path.endsWith("/");
    });
    const open = changes.filter((change) => !isSealed(change));
    for (const diff of await readChanges(root, comparison, open)) diffs.push(diff);
    for (const { blob, ...change } of changes.filter(isSealed)) {
      if (await differs(root, comparison, { blob, ...change })) diffs.push({ ...change, before: undefined });
    }
  }

  const files = diffs
    .sort((a, b) => (a.path < b.path ? -1 : 1))
    .map((diff, at) => {
      const unread = isSealed(diff) ? "secret" : exclusionOf(diff.path)?.reason;
      return withText(root, diff, unread ?? (at < MAX_FILES ? undefined : "too many files"));
    });
  const example = shared ? "" : `, such as ${hidden[0]}`;
  const limits = [
    hidden.length > 0 && `ignore rules leave out ${counted(hidden.length, "changed file")}${example}`,
    files.length > MAX_FILES && `only the first ${counted(MAX_FILES, "file")} were read`,
  ];
  return { files: pairRenamed(files), limits: limits.filter((limit) => limit !== false) };
}

function exclusionsIn(excluded: readonly Exclusion[]) {
  const byPath = new Map(excluded.map(({ path, reason }) => [path, reason]));
  return (path: string) => {
    const own = byPath.get(path);
    if (own) return { reason: own, isHidden: !NAMED.has(own) };
    for (const { index } of path.matchAll(/\//g)) {
      const reason = byPath.get(path.slice(0, index + 1));
      // git reports only what it does not ignore, or else tracked and has now lost.
      if (reason) return reason === "git-ignored" ? undefined : { reason, isHidden: reason !== "secret" };
    }
    return undefined;
  };
}

interface Found {
  diffs: FileDiff[];
  /** What the rules leave out, each with its reason. */
  hidden: string[];
}

/** Much as git would list a new repository. An excluded folder counts as one file, since nobody looked into it. */
function everythingIn({ files, excluded }: FileListing): Found {
  const others = excluded.filter(({ path, reason }) => reason !== "git-ignored" && !OWN_FILES.test(path));
  // A named file of secrets becomes a lead, and the listing does not say whether git would ignore it.
  const isNamed = ({ path, reason }: Exclusion) =>
    NAMED.has(reason) && reason !== "secret" && !path.endsWith("/");
  const named = [...files, ...others.filter(isNamed)];
  return {
    diffs: named.map(({ path }) => ({ path, status: "added", before: undefined })),
    hidden: others.filter((each) => !isNamed(each)).map(({ path, reason }) => `${path} (${reason})`),
  };
}

function isSealed({ path, was }: ListedChange): boolean {
  return isSecretFile(path) || (was !== undefined && isSecretFile(was));
}

/** amk never opens a file of secrets, so git is asked whether it was more than touched. */
async function differs(root: string, comparison: Comparison, { path, status, blob }: ListedChange) {
  if (status !== "modified") return true;
  const args = ["hash-object", "--no-filters", "--", join(root, path)];
  return (await runGit(join(root, comparison.path), args))?.trim() !== blob;
}

function withText(root: string, diff: FileDiff, unread: string | undefined): ChangedFile {
  const without = (why: string): ChangedFile => ({ ...diff, after: undefined, unread: why });
  if (unread !== undefined) return without(unread);
  if (diff.status === "removed")
    return diff.before === undefined ? without("binary") : { ...diff, after: undefined };
  try {
    const after = readProjectText(root, diff.path, { maxBytes: MAX_BYTES });
    if (isGenerated(after)) return without("generated");
    if (isMinified(after)) return without("minified");
    return diff.before === undefined && diff.status !== "added"
      ? without("its earlier version is binary or missing")
      : { ...diff, after };
  } catch (error) {
    if (!isAmkError(error)) throw error;
    return without({ file_binary: "binary", file_too_large: "too large" }[error.code] ?? "unreadable");
  }
}

/** git sees a rename only once it is staged. Until then, a file that was merely moved is known by its text. */
function pairRenamed(files: readonly ChangedFile[]): ChangedFile[] {
  const removed = new Map<string, ChangedFile>();
  for (const file of files)
    if (file.status === "removed" && file.before?.trim()) removed.set(file.before, file);

  const moved = new Set<ChangedFile>();
  const paired = files.map((file): ChangedFile => {
    const old = file.status === "added" && file.after !== undefined ? removed.get(file.after) : undefined;
    if (!old || moved.has(old)) return file;
    moved.add(old);
    return { ...file, status: "renamed", was: old.path, before: old.before };
  });
  return paired.filter((file) => !moved.has(file));
}
