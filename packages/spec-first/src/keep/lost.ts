import { readFileSync } from "node:fs";
import { join } from "node:path";
import { isAmkError } from "@amk/core";
import { digest } from "@amk/core/anchors";
import { PrivateFiles, rootsHolding } from "@amk/core/project";
import * as v from "valibot";
import type { Setup } from "../context.js";
import { ARCHIVED_FILE, COPIES } from "../store/files.js";
import { listFolders, type SpecFolder } from "../store/folder.js";
import { slugOf } from "../store/slug.js";
import { COPY_VERSION, holds, type Copy } from "./copy.js";
import { checkoutOf, copyPathOf } from "./keep.js";

/** A private spec whose folder is gone, and of which amk has a copy. */
export interface LostSpec {
  slug: string;
  /** Tells it from other lost specs with the same slug. */
  id: string;
  /** When amk last saw it change. */
  savedAt: string;
  /** The root that it was in. */
  root: string;
  archived: boolean;
  /** From its folder. */
  files: string[];
}

export interface LostCopy {
  spec: LostSpec;
  path: string;
  copy: Copy;
}

// A copy may come from a backup, so its paths are checked like any outside data.
const innerPath = v.pipe(
  v.string(),
  v.check(
    (path) =>
      path.split(/[/\\]/).every((name) => !/^(?:\.{0,2}|\.git)$|\0/i.test(name)) && path !== ".gitignore",
  ),
);
const schema = v.pipe(
  v.string(),
  v.parseJson(),
  v.object({
    version: v.literal(COPY_VERSION),
    signature: v.string(),
    name: v.pipe(innerPath, v.regex(/^[^/\\]+$/)),
    root: v.string(),
    savedAt: v.pipe(v.string(), v.isoTimestamp()),
    isTemplate: v.boolean(),
    files: v.array(
      v.object({ path: innerPath, encoding: v.picklist(["utf8", "base64"]), content: v.string() }),
    ),
    leftOut: v.array(v.string()),
  }),
);

export function readCopy(store: PrivateFiles, path: string): Copy | undefined {
  const file = store.find(path);
  const result = v.safeParse(schema, file && readFileSync(file, "utf8"));
  return result.success ? result.output : undefined;
}

/**
 * The specs that this worktree has lost, and those of worktrees that are gone; the latest first. `unreadable` has the
 * files of copies that are damaged, or that a newer amk wrote.
 */
export function findLost({ root, shared }: Pick<Setup, "root" | "shared">): {
  lost: LostCopy[];
  unreadable: string[];
} {
  const found: ReturnType<typeof findLost> = { lost: [], unreadable: [] };
  if (shared) return found;
  const store = new PrivateFiles(root, COPIES);
  const paths = store.list().filter((path) => path.endsWith(".json"));
  if (paths.length === 0) return found;

  const folders = listFolders({ root, shared });
  const inUse = new Set(
    folders.filter(({ isPrivate }) => isPrivate).map((folder) => copyPathOf(root, folder)),
  );
  const own = checkoutOf(root);
  const others = rootsHolding(root, ".")
    .map(checkoutOf)
    .filter((checkout) => checkout !== own);
  for (const path of paths) {
    if (inUse.has(path) || others.some((checkout) => path.startsWith(`${checkout}/`))) continue;
    const copy = readCopy(store, path);
    if (!copy) found.unreadable.push(store.find(path) ?? path);
    else if (folders.some((folder) => hasAllOf(root, folder, copy))) dropRedundant(store, path);
    else found.lost.push({ spec: describe(path, copy), path, copy });
  }
  found.lost.sort((a, b) => b.copy.savedAt.localeCompare(a.copy.savedAt));
  return found;
}

/** The spec is not lost if it was only renamed, shared or put back. */
function hasAllOf(root: string, folder: SpecFolder, copy: Copy): boolean {
  return copy.files.every((file) => holds(join(root, folder.path), file));
}

/** Otherwise the copy would count as lost after the spec's next edit. */
function dropRedundant(store: PrivateFiles, path: string): void {
  try {
    store.remove(path);
  } catch (error) {
    // A sandbox may not remove it, and a later command will.
    if (!isAmkError(error)) throw error;
  }
}

function describe(path: string, { name, savedAt, root, files }: Copy): LostSpec {
  const paths = files.map((file) => file.path).sort();
  return {
    slug: slugOf(name),
    id: digest(path, 6),
    savedAt,
    root,
    archived: paths.includes(ARCHIVED_FILE),
    files: paths,
  };
}

export function lostSpecs(reader: Pick<Setup, "root" | "shared">, slug?: string): LostSpec[] {
  return findLost(reader).lost.flatMap(({ spec }) => (slug === undefined || spec.slug === slug ? spec : []));
}
