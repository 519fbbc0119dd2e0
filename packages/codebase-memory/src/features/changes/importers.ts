import { languageOf } from "../../languages/catalog.js";
import { importLinks, mayExport } from "../../model/imports.js";
import { cached } from "../../model/lists.js";
import type { FileRow, Model } from "../../model/model.js";
import type { BrokenImport } from "./broken-imports.js";
import type { OldFile } from "./edits.js";

/** Finds the files that can use a changed or removed file: its importers, and the other files of its unit. */
export class Importers {
  /** By their former paths. */
  readonly #changed: ReadonlyMap<string, OldFile>;
  readonly #direct = new Map<string, ReadonlySet<number>>();
  readonly #ofExports = new Map<string, ReadonlySet<number>>();

  constructor(
    private readonly model: Model,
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
      const home = this.model.files.at(change?.path ?? formerPath);
      const family = (home ?? languageOf(formerPath))?.family;
      const unit = home?.unit ?? change?.formerUnit;
      const siblings = this.model.files.all().filter((file) => file.family === family && file.unit === unit);
      ids = new Set([
        ...siblings.map(({ id }) => id),
        ...this.#importersOf(home ? [home] : siblings),
        ...this.brokenImports.filter(({ target }) => target === formerPath).map(({ file }) => file),
      ]);
      this.#direct.set(formerPath, ids);
    }
    return ids;
  }

  /** Like `of`, with the importers of each file that exports the name again, as an index file does. */
  ofExport(formerPath: string, name: string): ReadonlySet<number> {
    return cached(this.#ofExports, `${name} ${formerPath}`, () => this.#followExport(formerPath, name));
  }

  #followExport(formerPath: string, name: string): ReadonlySet<number> {
    const ids = new Set(this.of(formerPath));
    let fresh = new Set(ids);
    while (fresh.size > 0) {
      const reexporters = this.model.files
        .all()
        .filter(({ id }) => fresh.has(id) && mayExport(this.model, id, name));
      fresh = new Set(this.#importersOf(reexporters).filter((id) => !ids.has(id)));
      for (const id of fresh) ids.add(id);
    }
    return ids;
  }

  #importersOf(files: readonly FileRow[]): number[] {
    return files.length === 0 ? [] : importLinks(this.model, files).map(({ importer }) => importer);
  }
}
