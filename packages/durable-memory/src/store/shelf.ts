import { readdirSync, type Dirent } from "node:fs";
import { join } from "node:path";
import { messageOf, systemErrorCode } from "@amk/core";
import { assertNoLinks } from "@amk/core/project";
import { readText } from "@amk/core/text";
import { Unreadable } from "../note/front-matter.js";
import type { Scope } from "../note/model.js";
import { parseNote, type NoteFile } from "../note/parse.js";

export const TEAM_FOLDER = ".agent/notes";
export const PERSONAL_FOLDER = "notes";
export const MAX_NOTE_BYTES = 500_000;

/** A file that cannot be read as a note. amk never rewrites one. */
export interface BrokenFile {
  path: string;
  line: number;
  scope: Scope;
  message: string;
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

    const visit = (folder: string) => {
      for (const entry of entriesOf(join(this.base, folder))) {
        const inner = `${folder}/${entry.name}`;
        if (entry.isDirectory()) attempt(inner, () => visit(inner));
        else if (isNoteName(entry.name) || mayLinkToFolder(entry)) {
          attempt(inner, (path) => files.push(parseNote(this.#read(inner, entry), { path, scope })));
        }
      }
    };
    attempt(this.#folder, () => {
      this.#refuseLinks();
      visit(this.#folder);
    });
    return { files, broken };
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

export function isNoteName(name: string): boolean {
  return /\.(md|markdown)$/i.test(name) && !/^readme\./i.test(name);
}

/** Such a link is named as unreadable, or the notes behind it would pass the gate unseen. */
function mayLinkToFolder(entry: Dirent): boolean {
  return entry.isSymbolicLink() && !entry.name.includes(".");
}

/** In order, and without the hidden files that editors leave. */
function entriesOf(folder: string): Dirent[] {
  try {
    const entries = readdirSync(folder, { withFileTypes: true }).filter(({ name }) => !name.startsWith("."));
    return entries.sort((a, b) => (a.name < b.name ? -1 : 1));
  } catch (error) {
    if (systemErrorCode(error) === "ENOENT") return [];
    throw error;
  }
}
