import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { AmkError, isAmkError, systemErrorCode } from "@amk/core";
import { markdownLine, oneLine } from "@amk/core/output";
import { assertNoLinks, ensurePrivateFolder } from "@amk/core/project";
import { redact } from "@amk/core/redact";
import { readProjectText } from "@amk/core/text";
import type { Context } from "../context.js";
import {
  ARCHIVED_FILE,
  FILE_KINDS,
  FILE_NAMES,
  MAX_FILE_BYTES,
  WORK_FOLDER,
  type FileKind,
} from "../store/files.js";
import { findFolder, folderAt, listFolders, namesIn } from "../store/folder.js";
import { requireSlug } from "../store/slug.js";
import { fillIn, templateOf } from "../store/templates.js";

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

  const isNew = namesIn(join(root, folder.path)).length === 0;
  const isShown = shared || (options.share ?? (isNew && context.settings.share));
  const isPrivate = !isShown && (isNew || folder.isPrivate);
  return explained(folder.path, () => {
    if (isPrivate && isNew) ensurePrivateFolder(root, folder.path);
    else mkdirSync(join(root, folder.path), { recursive: true });
    if (isShown && folder.isPrivate) showToGit(root, folder.path);
    const created = drafts.filter(({ path, text }) => create(join(root, path), text, isPrivate));
    return { slug, isPrivate, created: created.map(({ path }) => path), kept: Object.values(folder.files) };
  });
}

/** An archived spec stays where it is, but leaves the list, the brief and recaps. */
export function archive(
  context: Context,
  name: string,
  archived: boolean,
): { slug: string; archived: boolean } {
  const { slug, path } = findFolder(context, name);
  const marker = join(context.root, path, ARCHIVED_FILE);
  explained(path, () => (archived ? create(marker, "", false) : rmSync(marker, { force: true })));
  return { slug, archived };
}

/** Removes the folder's `.gitignore`, if that is as amk wrote it. */
function showToGit(root: string, folder: string): void {
  const path = `${folder}/.gitignore`;
  if (!["", "*"].includes(readProjectText(root, path, { maxBytes: MAX_FILE_BYTES }).trim()))
    throw new AmkError("file_edited", `${path} has been edited, so amk leaves it.`, {
      hint: "Delete it yourself to share the spec.",
    });
  rmSync(join(root, path), { force: true });
}

const pathOf = (folder: string, kind: FileKind) => `${folder}/${FILE_NAMES[kind]}`;

/** `retry-uploads` is titled "Retry uploads". A name with spaces is a title already. */
function titleOf(name: string): string {
  const words = /\s/.test(name.trim()) ? oneLine(name) : name.trim().replace(/[-_]+/g, " ");
  return words.replace(/^\p{Ll}(?=\p{Ll}*(?:\s|$))/u, (first) => first.toUpperCase());
}

/** False if the file is there, as when another process has just made it. */
function create(file: string, text: string, isPrivate: boolean): boolean {
  try {
    writeFileSync(file, text, { flag: "wx", mode: isPrivate ? 0o600 : undefined });
    return true;
  } catch (error) {
    if (systemErrorCode(error) === "EEXIST") return false;
    throw error;
  }
}

function explained<Result>(path: string, write: () => Result): Result {
  try {
    return write();
  } catch (error) {
    if (isAmkError(error)) throw error;
    throw new AmkError("write_failed", `${path} cannot be written (${systemErrorCode(error)}).`, {
      hint: "Check its permissions, and the free space on the disk.",
      cause: error,
    });
  }
}
