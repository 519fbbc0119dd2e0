import { existsSync, readdirSync, type Dirent } from "node:fs";
import { basename, join } from "node:path";
import { isAmkError, messageOf, systemErrorCode } from "@amk/core";
import { assertNoLinks, findOmissions, type Omission } from "@amk/core/project";
import { readText } from "@amk/core/text";
import { Unreadable } from "../note/front-matter.js";
import type { Scope } from "../note/model.js";
import { parseNote, type NoteFile } from "../note/parse.js";
import { findStrayField } from "../note/stray-fields.js";
import { isClutter, isNoteName } from "./names.js";

export const TEAM_FOLDER = ".agent/notes";
export const PERSONAL_FOLDER = "notes";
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

/** The folder that holds one scope's notes. */
export class Shelf {
  readonly #folder: string;

  /** `base` is the project's root for team notes, and amk's home for personal ones. */
  constructor(
    readonly scope: Scope,
    private readonly base: string,
  ) {
    this.#folder = scope === "team" ? TEAM_FOLDER : PERSONAL_FOLDER;
  }

  /** Where a new note goes, as amk reports it. */
  pathFor(id: string): string {
    this.#refuseLinks();
    return this.#reported(`${this.#folder}/${id}.md`);
  }

  load(): { files: NoteFile[]; broken: BrokenFile[] } {
    const files: NoteFile[] = [];
    const broken: BrokenFile[] = [];
    const { scope } = this;
    const attempt = (inner: string, work: (path: string) => void) => {
      const path = this.#reported(inner);
      try {
        work(path);
      } catch (error) {
        const message = messageOf(error).replace(join(this.base, inner), "It");
        broken.push({ path, scope, line: error instanceof Unreadable ? error.line : 1, message });
      }
    };

    // `isHidden` is for a folder whose files amk does not read as notes. Any that looks like one is still reported.
    const visit = (folder: string, isHidden: boolean) => {
      for (const entry of entriesOf(join(this.base, folder))) {
        const inner = `${folder}/${entry.name}`;
        const isUnread = isHidden || entry.name.startsWith(".");
        attempt(inner, (path) => {
          if (entry.isDirectory()) visit(inner, isUnread);
          else if (isUnread || !isNoteName(entry.name)) this.#refuseLookAlike(inner, entry, isUnread);
          else files.push(parseNote(nonEmpty(this.#read(inner, entry)), { path, scope }));
        });
      }
    };
    attempt(this.#folder, () => {
      this.#refuseLinks();
      visit(this.#folder, false);
      if (scope === "personal") return;
      for (const folder of this.#namesakes()) visit(folder, true);
      broken.push(...this.#omitted());
    });
    return { files, broken };
  }

  /** A file that is meant as a note must not pass the gate just because of its name. */
  #refuseLookAlike(inner: string, entry: Dirent, isHidden: boolean): void {
    // A link may lead to a folder of notes.
    if (entry.isSymbolicLink() && (isHidden || /^readme\./i.test(entry.name))) return;
    let text: string;
    try {
      text = this.#read(inner, entry);
    } catch (error) {
      if (isAmkError(error) && ["file_binary", "file_too_large"].includes(error.code)) return;
      throw error;
    }
    const at = findStrayField(text.split("\n"));
    if (at === undefined) return;
    const rule = `a note is a .md file in ${this.#folder} that is neither hidden nor a README`;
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

  #read(inner: string, entry: Dirent): string {
    if (entry.isSymbolicLink()) throw new Unreadable("It is a link, and amk does not follow links.");
    return readText(join(this.base, inner), { maxBytes: MAX_NOTE_BYTES });
  }

  /** A clone's links may lead anywhere. The user's own folder may well be a link to a synced one. */
  #refuseLinks(): void {
    if (this.scope === "team") assertNoLinks(this.base, this.#folder);
  }

  #reported(inner: string): string {
    return this.scope === "team" ? inner : join(this.base, inner);
  }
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
