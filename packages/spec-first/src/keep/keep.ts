import { lstatSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { isAmkError, messageOf, systemErrorCode } from "@amk/core";
import { dataFolders, findWorktree, PrivateFiles } from "@amk/core/project";
import type { Setup } from "../context.js";
import { COPIES } from "../store/files.js";
import { listFolders, type SpecFolder } from "../store/folder.js";
import { ensureIgnoreFile, IGNORE_FILE } from "../store/ignore-file.js";
import { COPY_VERSION, listFiles, readFiles, signatureOf, type Copy } from "./copy.js";
import { isAllKept, stampSpecs } from "./kept.js";

export interface KeepOptions {
  /** A hook does not wait for the disk. */
  sync?: boolean;
  /** The slug of a spec that has just been made from the templates. */
  template?: string;
}

/** Git's own name for the worktree, which stays the same when the worktree or the repository moves. */
export function checkoutOf(root: string): string {
  const worktree = findWorktree(root);
  return worktree && worktree.gitFolder !== worktree.commonFolder
    ? `linked-${basename(worktree.gitFolder)}`
    : "main";
}

/**
 * Where a spec's copy is kept. The time at which its ignore file was written is part of the path, so that a new spec
 * with the slug of a lost one does not take that one's place.
 */
export function copyPathOf(root: string, { slug, path }: SpecFolder): string {
  const madeAt = lstatSync(join(root, path, IGNORE_FILE), { throwIfNoEntry: false })?.mtimeMs ?? 0;
  return `${checkoutOf(root)}/${slug}.${Math.round(madeAt).toString(36)}.json`;
}

/** Sees that git ignores each private spec, and copies those that have changed. A failure is only a warning. */
export function keepPrivateSpecs(
  { root, shared, now, warn }: Pick<Setup, "root" | "shared" | "now" | "warn">,
  { sync = true, template }: KeepOptions = {},
): void {
  if (isAllKept(root)) return;
  // Stamped before anything is read, so that a change made meanwhile is seen by the next call.
  const table = shared ? undefined : stampSpecs(root);
  let isWhole = true;
  const folders = listFolders({ root, shared }).filter(({ isPrivate }) => isPrivate);
  for (const { path } of folders) {
    try {
      ensureIgnoreFile(root, path, { sync });
    } catch (error) {
      isWhole = false;
      warn(`Git can see the private spec ${path}. Put a single * in its ${IGNORE_FILE}. ${messageOf(error)}`);
    }
  }
  if (folders.length > 0 && !dataFolders(root, COPIES).writable()) return;

  let store: PrivateFiles | undefined;
  for (const folder of folders) {
    try {
      store ??= new PrivateFiles(root, COPIES);
      const path = copyPathOf(root, folder);
      const listing = listFiles(join(root, folder.path));
      const head = { version: COPY_VERSION, signature: signatureOf(listing) };
      const file = store.find(path);
      if (file !== undefined) table?.add(file);
      if (!isOutdated(file, head)) continue;
      isWhole = false;
      const copy: Copy = {
        ...head,
        name: basename(folder.path),
        root,
        savedAt: new Date(now()).toISOString(),
        isTemplate: folder.slug === template,
        ...readFiles(join(root, folder.path), listing),
      };
      // If the ignore file has gone meanwhile, the folder is being erased and the copy may be only part of it.
      if (copyPathOf(root, folder) === path) store.write(path, `${JSON.stringify(copy)}\n`, { sync });
    } catch (error) {
      isWhole = false;
      if (systemErrorCode(error) !== "ENOENT")
        warn(`amk could not keep a copy of ${folder.path}. ${messageOf(error)}`);
    }
  }
  if (isWhole) table?.save();
}

/** Commands and `doctor` report a folder of specs that cannot be read. A hook would repeat it at every event. */
export function keepDuringHook(setup: Pick<Setup, "root" | "shared" | "now" | "warn">): void {
  try {
    keepPrivateSpecs(setup, { sync: false });
  } catch (error) {
    if (!isAmkError(error)) throw error;
  }
}

/** Only the start of the copy is compared, since hooks do this often. What a newer amk wrote stays. */
function isOutdated(file: string | undefined, head: Pick<Copy, "version" | "signature">): boolean {
  const text = file === undefined ? "" : readFileSync(file, "utf8");
  const isNewer = Number(/^\{"version":(\d+)/.exec(text)?.[1]) > COPY_VERSION;
  return !isNewer && !(text.startsWith(JSON.stringify(head).slice(0, -1)) && text.endsWith("}\n"));
}
