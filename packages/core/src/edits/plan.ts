import { isUtf8 } from "node:buffer";
import { existsSync, lstatSync, readFileSync, readlinkSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, isAbsolute, join, resolve } from "node:path";
import { AmkError, isAmkError, messageOf, systemErrorCode } from "../errors.js";
import { projectPath } from "../paths.js";
import { applyChanges } from "./apply.js";
import { describeChange, type PlannedChange } from "./change.js";

const MAX_BYTES = 16_000_000;

/**
 * Edits to a user's files, held in memory until `apply`. Reading gives the file as it would then be.
 *
 * A relative path is the project's: its links are followed, but never out of the project or into `.git`.
 * An absolute path is the caller's own choice, and may lead anywhere.
 */
export class EditPlan {
  readonly #root: string;
  readonly #drafts = new Map<string, PlannedChange>();

  constructor(root: string) {
    this.#root = realpathSync.native(root);
  }

  /** Where `path` leads, in the form it was given. Two names for one file give the same answer. */
  resolve(path: string): string {
    const file = explained(path, () => follow(resolve(this.#root, path)));
    if (isAbsolute(path)) return file;
    const inner = projectPath(this.#root, file);
    if (inner !== undefined && !/(^|\/)\.git(\/|$)/i.test(inner)) return inner;
    throw new AmkError("link_refused", `${path} leads to ${file}, which is not one of the project's files.`, {
      hint: "Put a real file or folder in place of the link.",
    });
  }

  read(path: string): Buffer | undefined {
    return this.#draft(path).after;
  }

  /** The exact text, with its byte order mark and line endings. Other encodings could not be written back. */
  readText(path: string): string | undefined {
    const bytes = this.read(path);
    if (!bytes || (isUtf8(bytes) && !bytes.includes(0))) return bytes?.toString();
    throw new AmkError("not_utf8", `${path} is not UTF-8 text.`, { hint: "Save it as UTF-8." });
  }

  /** `mode` sets the permissions of a file that does not exist yet. */
  write(path: string, content: string | Uint8Array, { mode }: { mode?: number } = {}): void {
    Object.assign(this.#draft(path), { after: Buffer.from(content), mode });
  }

  remove(path: string): void {
    this.#draft(path).after = undefined;
  }

  /** The files that would differ, in the order they were first read. */
  get changes(): PlannedChange[] {
    return [...this.#drafts.values()].filter(({ before, after }) =>
      before && after ? !before.equals(after) : before !== after,
    );
  }

  diff(): string {
    return this.changes.map(describeChange).join("");
  }

  /** Makes every change, or none. Refuses if a file has changed since it was read. */
  apply(): void {
    applyChanges(this.changes);
    this.#drafts.clear();
  }

  #draft(given: string): PlannedChange {
    const path = this.resolve(given);
    const file = resolve(this.#root, path);
    let draft = this.#drafts.get(file);
    if (!draft) {
      const before = explained(path, () => readBytes(file, path));
      draft = { path, file, before, after: before };
      this.#drafts.set(file, draft);
    }
    return draft;
  }
}

/** Unlike `realpath`, also follows a link to a file that has yet to be written. */
function follow(path: string): string {
  if (existsSync(path)) return realpathSync.native(path);
  if (dirname(path) === path) return path;
  const place = join(follow(dirname(path)), basename(path));
  // Throws on a loop of links.
  statSync(place, { throwIfNoEntry: false });
  const isLink = lstatSync(place, { throwIfNoEntry: false })?.isSymbolicLink();
  return isLink ? follow(resolve(dirname(place), readlinkSync(place))) : place;
}

function readBytes(file: string, path: string): Buffer | undefined {
  const stats = statSync(file, { throwIfNoEntry: false });
  if (!stats) return undefined;
  if (!stats.isFile()) throw unreadable(path, "not a regular file");
  if (stats.size > MAX_BYTES) throw unreadable(path, `larger than ${MAX_BYTES} bytes`);
  return readFileSync(file);
}

function explained<Result>(path: string, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    throw isAmkError(error) ? error : unreadable(path, systemErrorCode(error) ?? messageOf(error));
  }
}

function unreadable(path: string, why: string): AmkError {
  return new AmkError("file_unreadable", `${path} cannot be read (${why}).`, {
    hint: "Check what is at that path, and that you may read it.",
  });
}
