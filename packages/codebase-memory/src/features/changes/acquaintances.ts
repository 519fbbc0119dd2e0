import type { Database } from "@amk/core/sqlite";
import { languageOf } from "../../languages/catalog.js";
import { allFiles, fileAt, type FileRow } from "../../model/files.js";
import { importLinks } from "../../model/import-links.js";
import { readFacts } from "../../store/write-files.js";
import type { BrokenImport } from "./broken-imports.js";
import type { OldFile } from "./edits.js";

/** Which files know of a file that has changed, or is gone. */
export class Acquaintances {
  /** By their former paths. */
  readonly #changed: ReadonlyMap<string, OldFile>;
  readonly #direct = new Map<string, ReadonlySet<number>>();

  constructor(
    private readonly database: Database,
    files: readonly OldFile[],
    private readonly brokenImports: readonly BrokenImport[],
  ) {
    this.#changed = new Map(files.map((file) => [file.was ?? file.path, file]));
  }

  /** The ids of a file, of those in its package, and of those that import it or still try to. */
  of(formerPath: string): ReadonlySet<number> {
    let ids = this.#direct.get(formerPath);
    if (!ids) {
      const change = this.#changed.get(formerPath);
      const home = fileAt(this.database, change?.path ?? formerPath);
      const family = (home ?? languageOf(formerPath))?.family;
      const unit = home?.unit ?? change?.formerUnit;
      const siblings = allFiles(this.database).filter((file) => file.family === family && file.unit === unit);
      ids = new Set([
        ...siblings.map(({ id }) => id),
        ...this.#importersOf(home ? [home] : siblings),
        ...this.brokenImports.filter(({ target }) => target === formerPath).map(({ file }) => file),
      ]);
      this.#direct.set(formerPath, ids);
    }
    return ids;
  }

  /** Those, and the importers of each file that passes one of its top-level names on, as an index does. */
  ofExport(formerPath: string, name: string): ReadonlySet<number> {
    const ids = new Set(this.of(formerPath));
    let fresh = new Set(ids);
    while (fresh.size > 0) {
      const passers = allFiles(this.database).filter(({ id }) => fresh.has(id) && this.#passesOn(id, name));
      fresh = new Set(this.#importersOf(passers).filter((id) => !ids.has(id)));
      for (const id of fresh) ids.add(id);
    }
    return ids;
  }

  #importersOf(files: readonly FileRow[]): number[] {
    return files.length === 0 ? [] : importLinks(this.database, files).map(({ importer }) => importer);
  }

  #passesOn(file: number, name: string): boolean {
    const declarations = readFacts(this.database, file)?.declarations ?? [];
    const { bases: wildcards = [], members = [] } = declarations[0] ?? {};
    return wildcards.length > 0 || members.some((member) => declarations[member]?.name === name);
  }
}
