import {
  cpSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmdirSync,
  rmSync,
  utimesSync,
} from "node:fs";
import { dirname, join, relative } from "node:path";
import { AmkError, isAmkError, messageOf, systemErrorCode } from "../errors.js";
import { assertNoLinks } from "../paths.js";
import { isDraftName } from "./draft.js";
import { dataFolders, type DataFolder, type DataFolders } from "./private-data.js";
import { isPythonKitData } from "./python-kit.js";
import { replaceFile, type WriteOptions } from "./replace-file.js";
import { removePath, syncFolder } from "./sync.js";

/** The ending of a file that amk 1.0 is still writing. */
const DRAFT = /\.[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/;

const statOf = (file: string) => lstatSync(file, { throwIfNoEntry: false });

/**
 * One kind of a project's private data, as files that are each written whole. Paths have forward slashes. Reading
 * needs no write access and sees the fallback folders too; of two files with one path, the newer counts.
 */
export class PrivateFiles {
  readonly #folders: DataFolders;
  /** The folders whose files could not be moved to the main one. */
  readonly #waiting: DataFolder[];

  /** Moves in what waits in other folders, so make one for each call rather than keep it. */
  constructor(root: string, kind: string) {
    this.#folders = dataFolders(root, kind);
    const { main } = this.#folders;
    const waiting = this.#folders.waiting().filter((folder) => folder.isTrusted());
    this.#waiting = waiting.filter(
      (folder) => !(main.isWritable && folder.isWritable && moveAll(folder, main)),
    );
  }

  /** Moves in what waits in other folders. Returns whether every file is now in the main one. */
  static collect(root: string, kind: string): boolean {
    return new PrivateFiles(root, kind).#waiting.length === 0;
  }

  /** The paths of the files in and below `folder`, sorted. */
  list(folder = ""): string[] {
    return [...new Set(this.#readable().flatMap((each) => filesIn(each, folder)))].sort();
  }

  /** The full path of the file, if there is one. */
  find(path: string): string | undefined {
    return this.#copiesOf(path).sort((a, b) => (statOf(b)?.mtimeMs ?? 0) - (statOf(a)?.mtimeMs ?? 0))[0];
  }

  /** The full paths of the files in and below `folder`, with the older versions that other places hold. */
  everyCopy(folder = ""): string[] {
    return this.list(folder).flatMap((path) => this.#copiesOf(path));
  }

  /** Copies the files in and below `folder` into the folder `target`, with their times. */
  copy(folder: string, target: string): void {
    for (const path of this.list(folder)) {
      const file = this.find(path);
      if (file) cpSync(file, join(target, relative(folder, path)), { preserveTimestamps: true });
    }
  }

  /** Returns the file's full path. */
  write(path: string, content: string | Uint8Array, options?: WriteOptions): string {
    const folder = this.#folders.writable() ?? this.#folders.main;
    return explainingFailure(folder.location, () => {
      const file = prepareFile(folder, path);
      replaceFile(file, content, options);
      if (folder !== this.#folders.main) this.#waiting.push(folder);
      const spare = folder.area === "worktree" ? this.#folders.spare() : undefined;
      if (spare) {
        replaceFile(prepareFile(spare, path), content, options);
        this.#waiting.push(spare);
      }
      return file;
    });
  }

  /** Removes a file, or all the files below a folder, from every place. */
  remove(path: string): void {
    for (const { base, path: folder, location } of this.#readable()) {
      assertNoLinks(base, `${folder}/${path}`);
      const target = join(location, path);
      if (statOf(target)) explainingFailure(location, () => removePath(target));
    }
  }

  #readable(): DataFolder[] {
    return [...new Set([this.#folders.main, ...this.#waiting])];
  }

  #copiesOf(path: string): string[] {
    return this.#readable().flatMap((folder) => {
      assertNoLinks(folder.base, `${folder.path}/${path}`);
      const file = join(folder.location, path);
      return statOf(file)?.isFile() ? [file] : [];
    });
  }
}

/** Links are skipped, and so is the ignore file that amk keeps at the top. */
function filesIn(folder: DataFolder, path: string): string[] {
  assertNoLinks(folder.base, `${folder.path}/${path}`);
  return entriesOf(join(folder.location, path)).flatMap((entry) => {
    const inner = path === "" ? entry.name : `${path}/${entry.name}`;
    if (entry.isDirectory()) return isDraftName(entry.name) ? [] : filesIn(folder, inner);
    if (isPythonKitData(`${folder.path}/${inner}`)) return [];
    return entry.isFile() && inner !== ".gitignore" && !DRAFT.test(inner) ? [inner] : [];
  });
}

function entriesOf(folder: string) {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch (error) {
    if (["ENOENT", "ENOTDIR"].includes(systemErrorCode(error) ?? "")) return [];
    throw error;
  }
}

function prepareFile(folder: DataFolder, path: string): string {
  assertNoLinks(folder.base, `${folder.path}/${path}`);
  const file = join(folder.prepare(), path);
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  return file;
}

/** Returns whether every file has moved. Any that has not is still read where it is. */
function moveAll(from: DataFolder, to: DataFolder): boolean {
  const stayed = filesIn(from, "").filter((path) => {
    const file = join(from.location, path);
    try {
      moveFile(file, prepareFile(to, path));
    } catch (error) {
      // Another process may have moved it first, or the disk may be full.
      if (systemErrorCode(error) === undefined) throw error;
    }
    return statOf(file) !== undefined;
  });
  removeEmptyFoldersIn(from.location);
  from.removeIfEmpty();
  return stayed.length === 0;
}

/** At every moment, the newer content is whole in at least one of the two places. */
function moveFile(from: string, to: string): void {
  const { ino, atime, mtime, mtimeMs } = lstatSync(from);
  if (mtimeMs >= (statOf(to)?.mtimeMs ?? 0)) {
    if (tryRename(from, to)) return;
    replaceFile(to, readFileSync(from));
    utimesSync(to, atime, mtime);
  }
  // Unless its writer has put a newer one there meanwhile.
  if (statOf(from)?.ino === ino) rmSync(from, { force: true });
}

/** A rename cannot cross from one mount to another, even on one disk. */
function tryRename(from: string, to: string): boolean {
  try {
    renameSync(from, to);
    syncFolder(dirname(to));
    return true;
  } catch (error) {
    if (systemErrorCode(error) === "EXDEV") return false;
    throw error;
  }
}

function removeEmptyFoldersIn(folder: string): void {
  for (const entry of entriesOf(folder).filter((each) => each.isDirectory() && !isDraftName(each.name))) {
    removeEmptyFoldersIn(join(folder, entry.name));
    try {
      rmdirSync(join(folder, entry.name));
    } catch {
      // It is not empty, or is gone already.
    }
  }
}

function explainingFailure<Result>(folder: string, write: () => Result): Result {
  try {
    return write();
  } catch (cause) {
    if (isAmkError(cause)) throw cause;
    const reason = systemErrorCode(cause) ?? messageOf(cause);
    throw new AmkError("store_unwritable", `${folder} cannot be written (${reason}).`, {
      hint: "Check its permissions and the free space. In a sandbox, use amk's MCP tools, or run the command outside it.",
      cause,
    });
  }
}
