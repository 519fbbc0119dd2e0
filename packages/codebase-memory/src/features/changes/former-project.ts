import { basename } from "node:path";
import { languageOf, type Family } from "../../languages/catalog.js";
import type { Linker, Project, Units } from "../../languages/description.js";
import type { SemanticsOf } from "../../languages/semantics.js";
import { unitsOf } from "../../languages/units.js";
import type { Model } from "../../model/model.js";
import { projectText, type ProjectText } from "../../model/project-text.js";
import type { OldFile } from "./edits.js";

/** The project with its files where they were before a change, to learn where an import used to lead. */
export class FormerProject implements Project {
  readonly name: string;
  readonly paths: ReadonlySet<string>;
  readonly #text: ProjectText;
  /** By their former paths. */
  readonly #changed: ReadonlyMap<string, OldFile>;
  readonly #linkers = new Map<Family, { link: Linker; units: Units }>();

  constructor(
    private readonly model: Model,
    files: readonly OldFile[],
    private readonly semanticsOf: SemanticsOf,
  ) {
    this.name = basename(model.root);
    this.#text = projectText(model);
    const earlier = files.filter(({ status }) => status !== "added");
    this.#changed = new Map(earlier.map((file) => [file.was ?? file.path, file]));

    const paths = new Set(this.#text.paths);
    for (const { path } of files) paths.delete(path);
    for (const path of this.#changed.keys()) paths.add(path);
    this.paths = paths;
  }

  familyOf(path: string): Family | undefined {
    return languageOf(path)?.family;
  }

  read(path: string): string | undefined {
    return this.#changed.get(path)?.before ?? this.#text.linesOf(path)?.join("\n");
  }

  /** The file that an import named, or all those of the package that it named. */
  targetsOf(family: Family, specifier: string, importer: string): readonly string[] {
    const { link, units } = this.#linkerOf(family);
    const found = link(specifier, importer);
    if (typeof found === "string") return [];
    if (found.path !== undefined) return [found.path];
    // A style sheet or a data file is a unit that the index does not hold.
    return units.get(found.unit) ?? (this.paths.has(found.unit) ? [found.unit] : []);
  }

  #linkerOf(family: Family) {
    let linker = this.#linkers.get(family);
    if (!linker) {
      const units = this.#unitsOf(family);
      const sharers = (name: string) => this.model.unitsSharing(family, name);
      linker = { link: this.semanticsOf(family).linker(this, units, sharers), units };
      this.#linkers.set(family, linker);
    }
    return linker;
  }

  #unitsOf(family: Family): Units {
    const indexed = new Map(this.model.files.all().map((file) => [file.path, file]));
    const files = [...this.paths].flatMap((path) => {
      const file = indexed.get(path);
      if ((file ?? languageOf(path))?.family !== family) return [];
      const known = file?.unit ?? this.#changed.get(path)?.formerUnit;
      const unit = known ?? this.semanticsOf(family).unitOf(path, undefined);
      return { unit, path };
    });
    return unitsOf(files);
  }
}
