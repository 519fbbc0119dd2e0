import { lstatSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { AmkError, systemErrorCode } from "@amk/core";
import { assertNoLinks } from "@amk/core/project";
import type { Setup } from "../context.js";
import { ARCHIVED_FILE, EVIDENCE_FOLDER, filesAmong, WORK_FOLDER, type FileKind } from "./files.js";
import { IGNORE_FILE, marksPrivate } from "./ignore-file.js";
import { requireSlug, slugOf } from "./slug.js";

/** Where a spec is, and what can be known of it without reading it. */
export interface SpecFolder {
  slug: string;
  path: string;
  files: Partial<Record<FileKind, string>>;
  lite: boolean;
  isPrivate: boolean;
  archived: boolean;
  updatedAt: number;
}

type Reader = Pick<Setup, "root" | "shared">;

const MAX_SUGGESTED = 5;

/** The specs that the reader may see, the one that was last worked on first. */
export function listFolders({ root, shared }: Reader): SpecFolder[] {
  assertNoLinks(root, WORK_FOLDER);
  return namesIn(join(root, WORK_FOLDER))
    .filter(
      (name) =>
        slugOf(name) !== "" &&
        lstatSync(join(root, WORK_FOLDER, name), { throwIfNoEntry: false })?.isDirectory(),
    )
    .map((name) => folderAt(root, name))
    .filter(({ files, isPrivate }) => (files.prd ?? files.lite ?? files.trd) && !(shared && isPrivate))
    .sort((a, b) => b.updatedAt - a.updatedAt || (a.slug < b.slug ? -1 : 1));
}

export function findFolder(reader: Reader, name: string): SpecFolder {
  const slug = requireSlug(name);
  const all = listFolders(reader);
  const found =
    all.find(({ path }) => path === `${WORK_FOLDER}/${name}`) ?? all.find((each) => each.slug === slug);
  if (found) return found;

  assertNoLinks(reader.root, `${WORK_FOLDER}/${slug}`);
  const others = all.slice(0, MAX_SUGGESTED).map((each) => each.slug);
  throw new AmkError("spec_not_found", `There is no spec called ${slug}.`, {
    hint: `${others.length > 0 ? `The latest are: ${others.join(", ")}. ` : ""}"amk spec scaffold ${slug}" starts one.`,
  });
}

/** `name` is the folder's own, which is its slug unless someone made it by hand. It need not exist. */
export function folderAt(root: string, name: string): SpecFolder {
  const path = `${WORK_FOLDER}/${name}`;
  const names = namesIn(join(root, path));
  const files = filesAmong(path, names);
  const times = [...Object.values(files), `${path}/${EVIDENCE_FOLDER}`].map(
    (each) => lstatSync(join(root, each), { throwIfNoEntry: false })?.mtimeMs ?? 0,
  );
  return {
    slug: slugOf(name),
    path,
    files,
    lite: files.lite !== undefined && files.prd === undefined,
    isPrivate: names.includes(IGNORE_FILE) && marksPrivate(root, path),
    archived: names.includes(ARCHIVED_FILE),
    updatedAt: Math.max(...times),
  };
}

export function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch (error) {
    const code = systemErrorCode(error);
    if (code === "ENOENT") return [];
    throw new AmkError("file_unreadable", `${folder} cannot be read as a folder (${code}).`, {
      hint: "Check what is at that path, and that you may read it.",
      cause: error,
    });
  }
}
