import type { Database } from "@amk/core/sqlite";
import type { Family } from "../languages/catalog.js";
import type { Linker, Project } from "../languages/description.js";
import type { SemanticsOf } from "../languages/semantics.js";
import { unitsOf } from "../languages/units.js";
import type { StoredFile } from "../store/files.js";
import type { StoredImport } from "../store/imports.js";
import { unitsSharing } from "../store/shared-names.js";
import { declaredPackages } from "./declared-packages.js";

interface Written {
  specifier: string;
  line: number;
  isTentative: boolean | number;
}

/** Works out where the imports of files in any family lead. */
export class ImportLinker {
  readonly #linkers = new Map<Family, Linker>();
  #declared: Set<string> | undefined;

  constructor(
    private readonly database: Database,
    private readonly project: Project,
    private readonly files: readonly StoredFile[],
    private readonly semanticsOf: SemanticsOf,
  ) {}

  /** `known` has earlier rows of the file, if no manifest has changed since. They spare reading the manifests again. */
  rowsOf(
    { path, family }: Pick<StoredFile, "path" | "family">,
    imports: readonly Written[],
    known: readonly StoredImport[] = [],
  ): StoredImport[] {
    const link = this.#linkerOf(family);
    return imports.map(({ specifier, line, isTentative }) => {
      const target = link(specifier, path);
      const isLinked = typeof target !== "string";
      const before = known.find((row) => row.specifier === specifier);
      const doubt = target === "external" && (before?.isUndeclared ?? this.#isUndeclared(family, specifier));
      return {
        specifier,
        line,
        isTentative: Number(isTentative),
        status: isLinked ? "linked" : target,
        unit: isLinked ? target.unit : null,
        path: isLinked ? (target.path ?? null) : null,
        isUndeclared: Number(doubt),
      };
    });
  }

  #linkerOf(family: Family): Linker {
    let linker = this.#linkers.get(family);
    if (!linker) {
      const units = unitsOf(this.files.filter((file) => file.family === family));
      const sharers = (name: string) => unitsSharing(this.database, family, name);
      this.#linkers.set(family, (linker = this.semanticsOf(family).linker(this.project, units, sharers)));
    }
    return linker;
  }

  #isUndeclared(family: Family, specifier: string): boolean {
    const name = this.semanticsOf(family).dependencies?.packageOf(specifier);
    return name !== undefined && !(this.#declared ??= declaredPackages(this.project)).has(name);
  }
}
