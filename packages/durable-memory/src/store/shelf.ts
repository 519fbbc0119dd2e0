import { existsSync, readdirSync, rmSync, type Dirent } from "node:fs";
import { basename, join } from "node:path";
import { isAmkError, messageOf, systemErrorCode } from "@amk/core";
import { assertNoLinks, FileTable, findOmissions, PRIVATE_FOLDERS, type Omission } from "@amk/core/project";
import { readText } from "@amk/core/text";
import { Unreadable } from "../note/front-matter.js";
import type { Scope } from "../note/model.js";
import { parseNote, type NoteFile } from "../note/parse.js";
import { findStrayField } from "../note/stray-fields.js";
import { isClutter, isNoteName } from "./names.js";

export const TEAM_FOLDER = ".agent/notes";
export const PERSONAL_FOLDER = "notes";
/** In `$AMK_HOME`, the folder for what amk keeps about personal notes. */
export const PERSONAL_STATE = "notes-state";
/** In a scope's state, the folder of its caches. */
const TABLES = "tables";
export const MAX_NOTE_BYTES = 500_000;

/** A file that cannot be read as a note. amk never rewrites one. */
export interface BrokenFile {
  path: string;
  line: number;
  scope: Scope;
  message: string;
  /** Given when the file is in the repository, and this checkout leaves it out. */
  omission?: Omission;
}

/** Each gets a path from the shelf's base, before that is read. */
interface Visitor {
  /** What it throws is a fault of that file. */
  note(path: string): void;
  other?(path: string): void;
}

/** The folder that holds one scope's notes. */
export class Shelf {
  readonly folder: string;
  readonly #tables: string;

  /** `base` is the project's root for team notes, and amk's home for personal ones. */
  constructor(
    readonly scope: Scope,
    private readonly base: string,
  ) {
    this.folder = scope === "team" ? TEAM_FOLDER : PERSONAL_FOLDER;
    this.#tables = `${scope === "team" ? PRIVATE_FOLDERS.notes : PERSONAL_STATE}/${TABLES}`;
  }

  /** Where a new note goes, as amk reports it. */
  pathFor(id: string): string {
    this.#refuseLinks();
    return this.#reported(`${this.folder}/${id}.md`);
  }

  load(): { files: NoteFile[]; broken: BrokenFile[] } {
    const files: NoteFile[] = [];
    const inside = this.walk({ note: (path) => void files.push(this.parse(path)) });
    return { files, broken: [...inside, ...this.faultsAround()] };
  }

  parse(inner: string): NoteFile {
    return parseNote(nonEmpty(this.#read(inner)), { path: this.#reported(inner), scope: this.scope });
  }

  /** Visits the folder and all that is in it, in order. Returns the faults that it met. */
  walk(visitor: Visitor): BrokenFile[] {
    const broken: BrokenFile[] = [];
    this.#attempt(this.folder, broken, () => {
      this.#refuseLinks();
      this.#visit(this.folder, false, visitor, broken);
    });
    return broken;
  }

  /** Notes that lie beside the folder, or that this checkout leaves out. */
  faultsAround(): BrokenFile[] {
    const broken: BrokenFile[] = [];
    if (this.scope === "personal" || !this.isUnlinked()) return broken;
    this.#attempt(this.folder, broken, () => {
      for (const folder of this.#namesakes()) this.#visit(folder, true, { note() {} }, broken);
      broken.push(...this.#omitted());
    });
    return broken;
  }

  /** A cache with a row for each of its files. */
  table(name: string, version: string): FileTable {
    return new FileTable(this.base, `${this.#tables}/${name}`, version);
  }

  dropTables(): void {
    try {
      assertNoLinks(this.base, this.#tables);
      rmSync(join(this.base, this.#tables), { recursive: true, force: true });
    } catch {
      // They match no file that has changed.
    }
  }

  #attempt(inner: string, broken: BrokenFile[], work: () => void): void {
    try {
      work();
    } catch (error) {
      const message = messageOf(error).replace(join(this.base, inner), "It");
      const line = error instanceof Unreadable ? error.line : 1;
      broken.push({ path: this.#reported(inner), scope: this.scope, line, message });
    }
  }

  /** `isHidden` is for a folder whose files amk does not read as notes. Any that looks like one is still reported. */
  #visit(folder: string, isHidden: boolean, visitor: Visitor, broken: BrokenFile[]): void {
    // The slash and the dot lead through a link, which the user's own folder may be.
    visitor.other?.(`${folder}/.`);
    for (const entry of entriesOf(join(this.base, folder))) {
      const inner = `${folder}/${entry.name}`;
      const isUnread = isHidden || entry.name.startsWith(".");
      this.#attempt(inner, broken, () => {
        if (entry.isDirectory()) return this.#visit(inner, isUnread, visitor, broken);
        if (!isUnread && isNoteName(entry.name)) {
          refuseLink(entry);
          return visitor.note(inner);
        }
        visitor.other?.(inner);
        this.#refuseLookAlike(inner, entry, isUnread);
      });
    }
  }

  /** A file that is meant as a note must not pass the gate just because of its name. */
  #refuseLookAlike(inner: string, entry: Dirent, isHidden: boolean): void {
    // A link may lead to a folder of notes.
    if (entry.isSymbolicLink() && (isHidden || /^readme\./i.test(entry.name))) return;
    let text: string;
    try {
      refuseLink(entry);
      text = this.#read(inner);
    } catch (error) {
      if (isAmkError(error) && ["file_binary", "file_too_large"].includes(error.code)) return;
      throw error;
    }
    const at = findStrayField(text.split("\n"));
    if (at === undefined) return;
    const rule = `a note is a .md file in ${this.folder} that is neither hidden nor a README`;
    throw new Unreadable(`It has a note's fields, but is not read as one: ${rule}.`, at + 1);
  }

  /** Folders such as `.agent/Notes`, which is the notes' folder on macOS and Windows, and another one on Linux. */
  #namesakes(): string[] {
    const names = entriesOf(join(this.base, ".agent")).flatMap((entry) =>
      entry.isDirectory() ? entry.name : [],
    );
    const isFolded = !names.includes("notes") && existsSync(join(this.base, TEAM_FOLDER));
    return names
      .filter((name) => !isFolded && name !== "notes" && /^notes?$/i.test(name))
      .map((name) => `.agent/${name}`);
  }

  #omitted(): BrokenFile[] {
    return findOmissions(this.base, [TEAM_FOLDER])
      .filter(({ path, isFolder }) => isFolder || isNoteName(basename(path)))
      .map((omission) => {
        const message = `It is not here: ${omission.reason}.`;
        return { path: omission.path || TEAM_FOLDER, line: 1, scope: this.scope, message, omission };
      });
  }

  #read(inner: string): string {
    return readText(join(this.base, inner), { maxBytes: MAX_NOTE_BYTES });
  }

  /** A clone's links may lead anywhere. The user's own folder may well be a link to a synced one. */
  #refuseLinks(): void {
    if (this.scope === "team") assertNoLinks(this.base, this.folder);
  }

  /** False for a folder that `walk` refuses. */
  isUnlinked(): boolean {
    try {
      this.#refuseLinks();
      return true;
    } catch {
      return false;
    }
  }

  #reported(inner: string): string {
    return this.scope === "team" ? inner : join(this.base, inner);
  }
}

function refuseLink(entry: Dirent): void {
  if (entry.isSymbolicLink()) throw new Unreadable("It is a link, and amk does not follow links.");
}

/** A full disk leaves a note empty, and its anchors would then go unchecked. */
function nonEmpty(text: string): string {
  if (text.trim() === "") throw new Unreadable("It is empty. Restore it from git, or delete it.");
  return text;
}

/** In order, and without attachments or the files that editors leave. */
function entriesOf(folder: string): Dirent[] {
  try {
    const entries = readdirSync(folder, { withFileTypes: true });
    const names = entries.map(({ name }) => name);
    return entries.filter(({ name }) => !isClutter(name, names)).sort((a, b) => (a.name < b.name ? -1 : 1));
  } catch (error) {
    if (systemErrorCode(error) === "ENOENT") return [];
    throw error;
  }
}
