import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { AmkError } from "@amk/core";
import { markdownLine, oneLine } from "@amk/core/output";
import { assertNoLinks, createFile, isDraftName, readSmallFile, removePath } from "@amk/core/project";
import { redact } from "@amk/core/redact";
import type { Context } from "../context.js";
import { keepPrivateSpecs } from "../keep/keep.js";
import { lostSpecs, type LostSpec } from "../keep/lost.js";
import { ARCHIVED_FILE, FILE_KINDS, FILE_NAMES, WORK_FOLDER, type FileKind } from "../store/files.js";
import { findFolder, folderAt, listFolders, namesIn } from "../store/folder.js";
import { ensureIgnoreFile, IGNORE_FILE, isExposed, isHidden, renewIgnoreFile } from "../store/ignore-file.js";
import { requireSlug } from "../store/slug.js";
import { fillIn, templateOf } from "../store/templates.js";
import { explained } from "../store/write-failure.js";

export interface ScaffoldOptions {
  /** Defaults to the name. */
  title?: string;
  /** One short file in place of a PRD and a TRD. A spec that exists keeps its form. */
  lite?: boolean;
  research?: boolean;
  progress?: boolean;
  /** Lets git see the spec, so that it can be committed. Defaults to the project's setting, for a new spec. */
  share?: boolean;
}

export interface Scaffolded {
  slug: string;
  isPrivate: boolean;
  created: string[];
  /** Files that were there already, and are as they were. */
  kept: string[];
  /** Earlier private specs with this slug that are gone, and that `restore` can bring back. */
  lost: LostSpec[];
}

export function scaffold(context: Context, name: string, options: ScaffoldOptions): Scaffolded {
  const { root, shared } = context;
  const slug = requireSlug(name);
  const title = oneLine(options.title ?? "") || titleOf(name);
  if (redact(`${name}\n${title}`) !== `${name}\n${title}`)
    throw new AmkError("secret_refused", "The name holds a secret.", {
      hint: "Leave it out.",
    });

  const existing = listFolders({ root, shared: false }).find((each) => each.slug === slug);
  assertNoLinks(root, existing?.path ?? `${WORK_FOLDER}/${slug}`);
  const folder = existing ?? folderAt(root, slug);
  if (shared && folder.isPrivate)
    throw new AmkError("slug_taken", `${slug} cannot be used here.`, { hint: "Choose another name." });

  const lite = existing ? existing.lite : (options.lite ?? false);
  const { research, progress } = options;
  const wanted = { prd: !lite, trd: !lite, lite, research, progress };
  // Every template is read first, so that a bad one leaves nothing half made.
  const drafts = FILE_KINDS.filter((kind) => wanted[kind] && folder.files[kind] === undefined).map(
    (kind) => ({
      path: pathOf(folder.path, kind),
      text: fillIn(templateOf(root, kind), { title: markdownLine(title), slug }),
    }),
  );

  const names = namesIn(join(root, folder.path)).filter((each) => !isDraftName(each));
  const isNew = names.length === 0;
  const isTemplate = names.every((each) => each === IGNORE_FILE);
  const isShown = shared || (options.share ?? (isNew && context.settings.share));
  const isPrivate = !isShown && (isNew || folder.isPrivate);
  const created = explained(folder.path, () => {
    if (!existing && folder.isPrivate) renewIgnoreFile(root, folder.path);
    if (isPrivate) ensureIgnoreFile(root, folder.path);
    else mkdirSync(join(root, folder.path), { recursive: true });
    if (isShown && folder.isPrivate) showToGit(root, folder.path);
    const mode = isPrivate ? 0o600 : 0o666;
    return drafts
      .filter(({ path, text }) => createFile(join(root, path), text, { mode }))
      .map(({ path }) => path);
  });

  keepPrivateSpecs(context, { template: isTemplate ? slug : undefined });
  return {
    slug,
    isPrivate: isHidden(root, folder.path),
    created,
    kept: Object.values(folder.files),
    lost: lostSpecs(context, slug),
  };
}

/** An archived spec stays where it is, but leaves the list, the brief and recaps. */
export function archive(
  context: Context,
  name: string,
  archived: boolean,
): { slug: string; archived: boolean } {
  const { slug, path } = findFolder(context, name);
  const marker = join(context.root, path, ARCHIVED_FILE);
  explained(path, () => (archived ? createFile(marker, "", { mode: 0o666 }) : removePath(marker)));
  return { slug, archived };
}

/** Removes the folder's `.gitignore`, if that is as amk wrote it. */
function showToGit(root: string, folder: string): void {
  const path = `${folder}/${IGNORE_FILE}`;
  assertNoLinks(root, path);
  if (!isExposed(root, folder) && readSmallFile(join(root, path)) !== "*")
    throw new AmkError("file_edited", `${path} has been edited, so amk leaves it.`, {
      hint: "Delete it yourself to share the spec.",
    });
  removePath(join(root, path));
}

const pathOf = (folder: string, kind: FileKind) => `${folder}/${FILE_NAMES[kind]}`;

/** `retry-uploads` is titled "Retry uploads". A name with spaces is a title already. */
function titleOf(name: string): string {
  const words = /\s/.test(name.trim()) ? oneLine(name) : name.trim().replace(/[-_]+/g, " ");
  return words.replace(/^\p{Ll}(?=\p{Ll}*(?:\s|$))/u, (first) => first.toUpperCase());
}
