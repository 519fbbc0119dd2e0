// Project paths: relative, with forward slashes, and empty for the root.
import { posix } from "node:path";

export function folderOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf("/")));
}

export function fileNameOf(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

/** A file's name without its extension. */
export function stemOf(path: string): string {
  return fileNameOf(path).replace(/\.\w+$/, "");
}

const NEEDS_NORMALISING = /(?:^|\/)\.{0,2}(?:\/|$)/;

export function joinPath(...parts: string[]): string {
  // Linkers try many paths for each import, and nearly all of them are plain already.
  const plain = parts.filter(Boolean).join("/");
  if (!NEEDS_NORMALISING.test(plain)) return plain;
  const joined = posix.join(...parts).replace(/\/$/, "");
  return joined === "." ? "" : joined;
}

/** A folder and those above it, ending with the root. */
export function foldersUpFrom(folder: string): string[] {
  return folder === "" ? [""] : [folder, ...foldersUpFrom(folderOf(folder))];
}

export function isWithin(path: string, folder: string): boolean {
  return folder === "" || path === folder || path.startsWith(`${folder}/`);
}

/** Of several folders, the one that shares the longest path with `path`; among equals, the shallowest. */
export function nearestTo(path: string, folders: readonly string[]): string | undefined {
  const shallowFirst = folders.toSorted((a, b) => a.split("/").length - b.split("/").length);
  for (const around of foldersUpFrom(folderOf(path))) {
    const found = shallowFirst.find((folder) => isWithin(folder, around));
    if (found !== undefined) return found;
  }
  return undefined;
}

/** Sorts items by how many folders their path shares with `path`, the most first. */
export function nearestFirst<Item>(
  path: string,
  items: readonly Item[],
  pathOf: (item: Item) => string,
): Item[] {
  const folders = [...foldersUpFrom(folderOf(path))];
  return items
    .map((item) => ({ item, distance: folders.findIndex((folder) => isWithin(pathOf(item), folder)) }))
    .sort((a, b) => a.distance - b.distance)
    .map(({ item }) => item);
}

/** The way from a folder to a path, which is empty if they are the same. */
export function pathFrom(folder: string, path: string): string {
  return posix.relative(`/${folder}`, `/${path}`);
}
