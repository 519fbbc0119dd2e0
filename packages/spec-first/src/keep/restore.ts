import { existsSync, mkdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { AmkError, isAmkError } from "@amk/core";
import { assertNoLinks, PrivateFiles, removePath, replaceFile } from "@amk/core/project";
import type { Setup } from "../context.js";
import { COPIES, WORK_FOLDER } from "../store/files.js";
import { folderAt, listFolders, type SpecFolder } from "../store/folder.js";
import { ensureIgnoreFile, renewIgnoreFile } from "../store/ignore-file.js";
import { requireSlug } from "../store/slug.js";
import { explained } from "../store/write-failure.js";
import { bytesOf, holds, listFiles, signatureOf } from "./copy.js";
import { copyPathOf, keepPrivateSpecs } from "./keep.js";
import { findLost, readCopy, type LostCopy, type LostSpec } from "./lost.js";

export interface RestoreOptions {
  /** Which lost spec, when several have the slug. */
  id?: string;
  /** Another slug for it. */
  as?: string;
}

export interface Restored {
  slug: string;
  files: string[];
  /** Files that were too large for amk to keep. */
  leftOut: string[];
}

/** Nothing that someone wrote is overwritten. The copy goes only once the spec is back, so a failure can be retried. */
export function restore(setup: Setup, name: string, { id, as }: RestoreOptions): Restored {
  const { root } = setup;
  const { spec, path, copy } = pick(setup, name, id);
  const slug = as === undefined ? spec.slug : requireSlug(as);
  const existing = listFolders(setup).find((each) => each.slug === slug);
  const folder = existing ?? folderAt(root, as === undefined ? copy.name : slug);
  for (const file of copy.files) assertNoLinks(root, `${folder.path}/${file.path}`);

  const location = join(root, folder.path);
  const store = new PrivateFiles(root, COPIES);
  const present = existsSync(location) ? listFiles(location).map((file) => file.path) : [];
  const inTheWay = present.filter(
    (each) => !copy.files.some((file) => file.path === each && holds(location, file)),
  );
  if (existing && inTheWay.length > 0 && !isTemplate(root, store, existing)) throw taken(spec, slug);
  if (!existing && inTheWay.some((each) => copy.files.some((file) => file.path === each)))
    throw taken(spec, slug);

  explained(folder.path, () => {
    // Without documents, the folder may still have the ignore file by which this very copy is known.
    if (!existing && folder.isPrivate) renewIgnoreFile(root, folder.path);
    ensureIgnoreFile(root, folder.path);
    if (existing) for (const each of inTheWay) removePath(join(location, each));
    for (const file of copy.files) {
      mkdirSync(dirname(join(location, file.path)), { recursive: true });
      replaceFile(join(location, file.path), bytesOf(file));
    }
  });
  keepPrivateSpecs(setup);
  try {
    store.remove(path);
  } catch (error) {
    // A sandbox may not remove it. The spec is back all the same.
    if (!isAmkError(error)) throw error;
  }
  return { slug, files: spec.files.map((file) => `${folder.path}/${file}`), leftOut: copy.leftOut };
}

export function discard(setup: Setup, name: string, { id }: Pick<RestoreOptions, "id">): LostSpec {
  const { spec, path } = pick(setup, name, id);
  new PrivateFiles(setup.root, COPIES).remove(path);
  return spec;
}

function pick(setup: Setup, name: string, id: string | undefined): LostCopy {
  const slug = requireSlug(name);
  const all = findLost(setup).lost.filter(({ spec }) => spec.slug === slug);
  const [first, second] = all.filter(({ spec }) => id === undefined || spec.id === id);
  if (first && !second) return first;
  const choices = all.map(({ spec }) => `--id ${spec.id} (${spec.savedAt}, in ${spec.root})`).join("; ");
  if (first) {
    throw new AmkError("invalid_input", `${all.length} lost specs are called ${slug}.`, {
      kind: "usage",
      hint: `Choose one: ${choices}.`,
    });
  }
  throw new AmkError(
    "spec_not_found",
    `amk has no copy of a lost spec called ${slug}${id ? ` with the id ${id}` : ""}.`,
    {
      hint: all.length > 0 ? `Choose one: ${choices}.` : '"amk spec list --all" names the lost specs.',
    },
  );
}

/** Whether the spec is as `scaffold` left it, so that nothing is lost with it. */
function isTemplate(root: string, store: PrivateFiles, folder: SpecFolder): boolean {
  const copy = readCopy(store, copyPathOf(root, folder));
  return copy?.isTemplate === true && copy.signature === signatureOf(listFiles(join(root, folder.path)));
}

function taken(spec: LostSpec, slug: string): AmkError {
  return new AmkError(
    "slug_taken",
    `${WORK_FOLDER}/${slug} holds other work, which amk will not overwrite.`,
    {
      hint: `Restore it beside that: amk spec restore ${spec.slug} --id ${spec.id} --as ${slug}-restored`,
    },
  );
}
