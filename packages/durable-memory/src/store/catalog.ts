// Parsing thousands of notes takes seconds, and a hook or a brief shows a few. So a large shelf keeps an outline of each
// note, which says whether its file is worth reading. Each call still checks every file's stamp.
import { isGlob, splitAnchor } from "@amk/core/anchors";
import type { FileTable } from "@amk/core/project";
import { OUTLINE_FIELDS, placesOf, type Note, type Outline } from "../note/model.js";
import type { NoteFile } from "../note/parse.js";
import { Lineage } from "./lineage.js";
import type { BrokenFile, Shelf } from "./shelf.js";

/** Fewer notes are read as quickly as a table of them. */
const MIN_NOTES = 25;
const OUTLINES = "outlines";
const VERSION = "1";
/** Stands among an outline's paths for any glob. */
const ANY_PATH = "*";
/** As the first row, it says that the folder must be walked to report them again. */
const HAS_FAULTS = "faults";
const NONE: string[] = [];

export interface Entry extends Outline {
  /** The files and folders that its places name. */
  paths: string[];
  listing: Listing;
  position: number;
}

/** One shelf's files, with an outline of each note as a row. A folder's row is empty. */
export class Listing {
  readonly table: FileTable;
  readonly broken: BrokenFile[];
  readonly #files = new Map<string, NoteFile | undefined>();

  constructor(readonly shelf: Shelf) {
    const earlier = shelf.table(OUTLINES, VERSION).load();
    if (earlier.rows[0] !== HAS_FAULTS && shelf.isUnlinked() && earlier.isCurrent(`${shelf.folder}/.`)) {
      this.table = earlier;
      this.broken = shelf.faultsAround();
      return;
    }

    const table = (this.table = shelf.table(OUTLINES, VERSION));
    const inside = shelf.walk({
      other: (path) => table.add(path),
      note: (path) => table.add(path, () => rowOf(this.#parse(path).note), earlier),
    });
    if (inside.length > 0) table.rows[0] = HAS_FAULTS;
    if (this.isLarge) table.save();
    else if (earlier.paths.length > 0) shelf.dropTables();
    this.broken = [...inside, ...shelf.faultsAround()];
  }

  get isLarge(): boolean {
    return this.table.paths.length > MIN_NOTES;
  }

  /** `undefined` if the file has gone or broken since it was listed. */
  fileAt(position: number): NoteFile | undefined {
    const path = this.table.paths[position] ?? "";
    try {
      return this.#files.has(path) ? this.#files.get(path) : this.#parse(path);
    } catch {
      return undefined;
    }
  }

  #parse(path: string): NoteFile {
    const file = this.shelf.parse(path);
    this.#files.set(path, file);
    return file;
  }
}

export const isOutline = (row = ""): boolean => row.startsWith("{");

function rowOf(note: Note): string {
  const paths = placesOf(note)
    .map((place) => splitAnchor(place).path)
    .map((path) => (isGlob(path) ? ANY_PATH : path.normalize("NFC")));
  const isTelling = (name: keyof Outline, value = note[name]) =>
    Array.isArray(value) ? value.length > 0 : name !== "status" || value !== "active";
  const told = OUTLINE_FIELDS.filter((name) => isTelling(name)).map((name) => [name, note[name]]);
  return JSON.stringify({ ...Object.fromEntries(told), paths });
}

type Row = Partial<Outline> & Pick<Entry, "id" | "kind" | "paths">;

/** Field by field, so that thousands of entries have one shape. */
function entryOf(row: Row, listing: Listing, position: number): Entry {
  return {
    id: row.id,
    kind: row.kind,
    scope: listing.shelf.scope,
    status: row.status ?? "active",
    created: row.created,
    validFrom: row.validFrom,
    validUntil: row.validUntil,
    resolvedBy: row.resolvedBy,
    supersedes: row.supersedes ?? NONE,
    supersededBy: row.supersededBy,
    supersededOn: row.supersededOn,
    repos: row.repos ?? NONE,
    repoIds: row.repoIds ?? NONE,
    anchors: row.anchors ?? NONE,
    appliesTo: row.appliesTo ?? NONE,
    paths: row.paths,
    listing,
    position,
  };
}

/** The paths of which a note must name one to bear on any of `files`. */
export function pathsOver(files: readonly string[]): Set<string> {
  const folders = files.flatMap((file) => {
    const parts = file.normalize("NFC").split("/");
    return parts.map((_, at) => parts.slice(0, at + 1).join("/"));
  });
  return new Set([ANY_PATH, ...folders]);
}

/** Matches the row of each note that may bear on `files`, replace another, or wait to be claimed. */
function rowsNear(files: readonly string[]): RegExp {
  const paths = [...pathsOver(files)].map((path) =>
    JSON.stringify(path).replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"),
  );
  return new RegExp([...paths, '"supersedes":', '"validFrom":', '"repos":'].join("|"));
}

/** The notes of some shelves in outline. With `near`, it may leave out those that cannot affect what bears on these files. */
export class Catalog extends Lineage<Entry> {
  readonly listings: readonly Listing[];
  readonly broken: BrokenFile[];

  constructor(shelves: readonly Shelf[], near?: readonly string[]) {
    const listings = shelves.map((shelf) => new Listing(shelf));
    const wanted = near && rowsNear(near);
    const entries: Entry[] = [];
    for (const listing of listings) {
      listing.table.rows.forEach((row, position) => {
        if (!isOutline(row) || wanted?.test(row) === false) return;
        entries.push(entryOf(JSON.parse(row), listing, position));
      });
    }
    super(entries);
    this.listings = listings;
    this.broken = listings.flatMap(({ broken }) => broken);
  }
}

export const fileOf = ({ listing, position }: Entry): NoteFile | undefined => listing.fileAt(position);
