import { randomUUID } from "node:crypto";
import { basename } from "node:path";
import { AmkError } from "@amk/core";
import { PrivateFiles } from "@amk/core/project";
import { readText } from "@amk/core/text";
import * as v from "valibot";
import { LEARNING, SHELVES } from "./location.js";

const VERSION = 1;
const versioned = v.pipe(v.string(), v.parseJson(), v.looseObject({ version: v.number() }));

type Shelf = keyof typeof SHELVES;

const pathOf = (shelf: Shelf, id: string) => `${SHELVES[shelf]}/${id}.json`;

/** The developer's own records. Each is a file that is written whole, so writers never meet and need no lock. */
export class Learning {
  readonly #files: PrivateFiles;

  constructor(
    root: string,
    private readonly warn: (message: string) => void,
  ) {
    this.#files = new PrivateFiles(root, LEARNING);
  }

  /** A file that cannot be used is named in a warning, and left as it is. */
  read<Schema extends v.GenericSchema>(shelf: Shelf, schema: Schema) {
    return this.#files
      .list(SHELVES[shelf])
      .filter((path) => path === pathOf(shelf, basename(path, ".json")))
      .flatMap((path) => {
        const file = this.#files.find(path);
        const record = file === undefined ? undefined : this.#parse(file, schema);
        return record ? [{ id: basename(path, ".json"), record: record.output }] : [];
      });
  }

  write(shelf: Shelf, id: string, record: object): void {
    this.#files.write(pathOf(shelf, id), `${JSON.stringify({ version: VERSION, ...record })}\n`);
  }

  remove(shelf: Shelf, id: string): void {
    this.#files.remove(pathOf(shelf, id));
  }

  #parse<Schema extends v.GenericSchema>(path: string, schema: Schema) {
    let stored;
    try {
      stored = v.parse(versioned, readText(path));
    } catch {
      stored = undefined;
    }
    if (stored && stored.version > VERSION) {
      throw new AmkError("newer_format", `A newer amk wrote ${path}.`, { hint: "Update amk." });
    }
    const result = v.safeParse(schema, stored);
    if (result.success) return result;
    this.warn(`${path} is damaged, and was left out. Mend it or delete it.`);
    return undefined;
  }
}

/** Sorts by time, and no two writers make the same. */
export function newId(time: number, ending = randomUUID().slice(0, 6)): string {
  const stamp = new Date(time).toISOString().replace(/\D/g, "");
  return `${stamp.slice(0, 8)}-${stamp.slice(8, 14)}-${ending}`;
}
