import type { Database } from "@amk/core/sqlite";
import type { Library } from "../frameworks/libraries.js";
import type { Family } from "../languages/catalog.js";
import type { Link } from "../languages/description.js";
import type { AutoImports } from "../languages/import-rules.js";
import type { SemanticsOf } from "../languages/semantics.js";
import { decodeSurface, surfacesOfUnit } from "../store/facts.js";
import { ImportTable, type StoredImport } from "../store/imports.js";
import { damaged, readBytes } from "../store/meta.js";
import { unitsSharing } from "../store/shared-names.js";
import { storedAutoImports } from "./auto-imports.js";
import { preludePath } from "./preludes.js";
import { SourceFile, Unit, type Workspace } from "./resolve/workspace.js";

/** In encoded bytes. Facts take about twenty times as much once they are loaded. */
const CACHE_BYTES = 8_000_000;

/** Open classes ask about each method on each ancestor, and most of those names do not exist. */
const CACHED_NAMES = 200_000;

/** Loads facts from the index as the resolver asks for them. */
export class StoredWorkspace implements Workspace {
  /** The least recently used comes first. */
  readonly #units = new Map<string, { unit: Unit; bytes: number; usedIn: number }>();
  readonly #preludes = new Map<string, SourceFile>();
  readonly #sharers = new Map<string, string[]>();
  readonly #autoImports = new Map<Family, AutoImports[]>();
  #bytes = 0;
  #round = 0;

  constructor(
    private readonly database: Database,
    private readonly semanticsOf: SemanticsOf,
    readonly libraries: readonly Library[],
    /** `beforeLoad` may throw, to keep a unit from being read. */
    private readonly options: {
      cacheBytes?: number;
      beforeLoad?: (family: Family, unit: string) => void;
    } = {},
  ) {}

  unit(family: Family, name: string): Unit {
    const key = `${family} ${name}`;
    const entry = this.#units.get(key) ?? this.#load(family, name);
    if (entry.usedIn !== this.#round) {
      entry.usedIn = this.#round;
      this.#units.delete(key);
      this.#units.set(key, entry);
    }
    return entry.unit;
  }

  unitsSharing(family: Family, name: string): readonly string[] {
    const key = `${family} ${name}`;
    let units = this.#sharers.get(key);
    if (!units) this.#sharers.set(key, (units = unitsSharing(this.database, family, name)));
    return units;
  }

  autoImports(family: Family): readonly AutoImports[] {
    let all = this.#autoImports.get(family);
    if (!all) this.#autoImports.set(family, (all = storedAutoImports(this.database, family)));
    return all;
  }

  prelude(family: Family, library = ""): SourceFile {
    const key = family + library;
    let prelude = this.#preludes.get(key);
    if (!prelude) {
      const encoded = readBytes(this.database, preludePath(family, this.semanticsOf(family), library));
      if (!encoded) throw damaged();
      prelude = new SourceFile(undefined, library, "", decodeSurface(encoded), new Map());
      this.#preludes.set(key, prelude);
    }
    return prelude;
  }

  /** Frees memory. Call it between files only: the resolver tells declarations apart by identity. */
  trim(): void {
    for (const [key, { bytes, usedIn }] of this.#units) {
      if (this.#bytes <= (this.options.cacheBytes ?? CACHE_BYTES) || usedIn === this.#round) break;
      this.#units.delete(key);
      this.#bytes -= bytes;
    }
    if (this.#sharers.size > CACHED_NAMES) this.#sharers.clear();
    this.#round++;
  }

  #load(family: Family, name: string) {
    this.options.beforeLoad?.(family, name);
    const rows = surfacesOfUnit(this.database, family, name);
    const files = rows.map(({ id, path, encoded }) => {
      const imports = new ImportTable(this.database).inFile(id);
      const undeclared = imports.filter(({ isUndeclared }) => isUndeclared).map(({ specifier }) => specifier);
      return new SourceFile(id, path, name, decodeSurface(encoded), linksOf(imports), new Set(undeclared));
    });
    const bytes = rows.reduce((sum, { encoded }) => sum + encoded.length, 0);
    this.#bytes += bytes;
    return { unit: new Unit(files), bytes, usedIn: -1 };
  }
}

function linksOf(rows: readonly StoredImport[]): Map<string, Link> {
  const linkOf = (status: string, unit: string | null): Link =>
    unit !== null ? { unit } : status === "external" ? "external" : "missing";
  return new Map(rows.map(({ specifier, status, unit }) => [specifier, linkOf(status, unit)]));
}
