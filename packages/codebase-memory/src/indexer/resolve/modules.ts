import { PROTOCOL, globalName, type ExpressionId } from "../../facts/model.js";
import type { Via } from "../../facts/occurrences.js";
import { ANY_IMPORT, EVERY_UNIT, WHOLE_MODULE } from "../../facts/surface.js";
import type { Family } from "../../languages/catalog.js";
import { folderOf, isWithin, nearestFirst, nearestTo } from "../../languages/paths.js";
import { autoImported } from "./auto-imports.js";
import type { Evaluator } from "./evaluator.js";
import {
  EXTERNAL,
  NOTHING,
  expand,
  isInside,
  isOfFramework,
  type Declared,
  type Value,
  type Values,
} from "./values.js";
import type { SourceFile, Unit, Workspace } from "./workspace.js";

/** Looks names up at the top of files: exports, re-exports, wildcard imports, packages and the prelude. */
export class Modules {
  readonly #exports = new Map<string, Values>();
  readonly #globalImports = new Map<SourceFile, Values>();
  readonly #chosen = new Map<string, Declared[] | undefined>();
  /** The one platform for which the subject's calls are resolved. */
  readonly #platform: number;

  constructor(
    private readonly evaluator: Evaluator,
    private readonly workspace: Workspace,
    private readonly family: Family,
    private readonly subject: SourceFile,
  ) {
    const { platforms } = subject.facts;
    this.#platform = platforms ? platforms & -platforms : 1;
    evaluator.trace.names.add(WHOLE_MODULE);
  }

  /** What `module.name` means in a file that imports the module. */
  exported(unit: string, name: string): Values {
    const key = `${unit}\n${name}`;
    let values = this.#exports.get(key);
    if (!values) {
      // Modules re-export one another in cycles.
      this.#exports.set(key, NOTHING);
      values = this.evaluator.bounded(() => this.#findExport(unit, name));
      this.#exports.set(key, values);
    }
    if (values.length > 0) return values;

    // It may be a folder of modules with no file of its own. If it is not, no name is found in it.
    const submodule = name.startsWith("_") ? undefined : this.evaluator.semantics.submodule?.(unit, name);
    return submodule === undefined ? NOTHING : [{ kind: "module", unit: submodule }];
  }

  /** A quick test that spares a search of many modules from following each. */
  mayExport(unit: string, name: string): boolean {
    return this.#unit(unit).files.some((file) => file.module.bases || file.membersOf(file.module).has(name));
  }

  /** What a name means in a file that does not bind it. */
  freeName(file: SourceFile, name: string): Values {
    const { semantics } = this.evaluator;
    if (file.id === undefined) {
      const own = this.#declaredIn([file], name, "scope");
      return own.length > 0 ? own : this.#orExternal(this.builtin(name));
    }

    const included = semantics.includesHeaders ? this.evaluator.headers.lookUp(file, name) : NOTHING;
    if (included.length > 0) return included;
    const shared = semantics.sharesUnitScope ? this.besides(file, name, "package") : NOTHING;
    if (shared.length > 0) return this.#orNearer(file, name, shared);
    const importers = semantics.sharesUnitImports ? this.#importersIn(file.unit) : [file];
    const wildcard = semantics.wildcardsBindLocally ? this.#throughWildcards(importers, name) : NOTHING;
    if (wildcard.some(isInside)) return this.#orNearer(file, name, wildcard);

    const builtin = this.#inPrelude(name);
    if (builtin.length > 0) return builtin;
    if (semantics.globals.has(name)) return EXTERNAL;
    const provided = autoImported(this.evaluator, this.workspace, this.family, file, name);
    if (provided.length > 0) return provided;
    const global = semantics.hasGlobalDeclarations ? this.#globalsFor(file, globalName(name)) : NOTHING;
    if (global.length > 0) return global;
    const ambient = this.evaluator.libraries.ambient(name);
    if (ambient.length > 0) return ambient;
    if (wildcard.length > 0) return EXTERNAL;
    return semantics.packagesNameThemselves ? this.#importedPackage(file, name) : NOTHING;
  }

  /** The declarations of a name at the top of the files that share a package with `file`. */
  besides(file: SourceFile, name: string, via: Via): Values {
    if (file.id === undefined) return NOTHING;
    const files = this.#unit(file.unit).filesDeclaring(name);
    const { packageName } = file.facts;
    return this.#declaredIn(
      files.filter(({ facts }) => facts.packageName === packageName),
      name,
      via,
    );
  }

  /** The declarations that any file of the project shares under a name. */
  shared(name: string): Declared[] {
    return this.#sharedBy(this.#sharers(name), name);
  }

  /** The shared declarations that the file being resolved can see, or `undefined` if no file shares the name. */
  chosen(name: string): Declared[] | undefined {
    if (this.#chosen.has(name)) return this.#chosen.get(name);
    const all = this.#sharers(name);
    const units = this.evaluator.semantics.chooseSharers?.(name, all, this.subject.unit) ?? all;
    const chosen = all.length > 0 ? this.#sharedBy(units, name) : undefined;
    this.#chosen.set(name, chosen);
    return chosen;
  }

  /** Looks up several full names in turn, and returns the meaning of the first that is defined. */
  firstShared(file: SourceFile, names: readonly string[]): Values {
    for (const name of names) {
      const chosen = file.id === undefined ? undefined : this.chosen(name);
      const found = chosen?.length ? chosen : this.builtin(name);
      if (chosen || found.length > 0) return found;
    }
    return EXTERNAL;
  }

  /** A repository may hold several projects, and a file sees the global declarations of the nearest. */
  #globalsFor(file: SourceFile, name: string): Values {
    const units = this.#sharers(name);
    const all = this.#sharedBy(units, name);
    // Interfaces of one name are merged into one.
    if (units.length <= 1 || all.every(({ declaration }) => declaration.role === "interface")) return all;
    return this.#sharedBy([nearestTo(file.path, units) ?? ""], name);
  }

  #sharers(name: string): readonly string[] {
    this.evaluator.trace.units.add(EVERY_UNIT);
    this.evaluator.trace.names.add(name);
    return this.workspace.unitsSharing(this.family, name);
  }

  #sharedBy(units: readonly string[], name: string): Declared[] {
    const files = units.flatMap((unit) => this.#unit(unit).filesDeclaring(name));
    return this.everyIn(files, name, "package").filter((value) => value.kind === "declared");
  }

  /** Every top-level declaration of a name in some files, with no limit on their number. */
  everyIn(files: readonly SourceFile[], name: string, via: Via): Values {
    const { evaluator } = this;
    evaluator.trace.names.add(name);
    return files.flatMap((file) =>
      (file.membersOf(file.module).get(name) ?? []).flatMap((member) =>
        evaluator.declared(file, member, evaluator.unbound, via),
      ),
    );
  }

  /** The files that a file imports. */
  importedBy(file: SourceFile): SourceFile[] {
    this.evaluator.trace.names.add(ANY_IMPORT);
    return [...file.links.values()].flatMap((link) =>
      typeof link === "string" ? [] : this.#unit(link.unit).files,
    );
  }

  /** What a name means in the prelude, or else in a framework whose names need no import. */
  builtin(name: string): Values {
    const found = this.#inPrelude(name);
    return found.length > 0 ? found : this.evaluator.libraries.ambient(name);
  }

  #inPrelude(name: string): Values {
    if (!this.evaluator.semantics.prelude) return NOTHING;
    return this.#declaredIn([this.workspace.prelude(this.family)], name, "scope");
  }

  /** The value that a module exports as a whole, which is used when the module is called or extended. */
  itself(unit: string): Values {
    const found = this.#unit(unit);
    // This is asked wherever a package is named, and a package can have hundreds of files.
    const files = found.filesDeclaring(PROTOCOL.module).length > 0 ? found.files : [];
    return this.#declaredIn(files, PROTOCOL.module, "import");
  }

  #findExport(unitName: string, name: string): Values {
    const unit = this.#unit(unitName);
    const own = this.#declaredIn(this.#importable(unit.filesDeclaring(name)), name, "import");
    if (own.length > 0) return own;

    const submodule = this.evaluator.semantics.submodule?.(unitName, name);
    if (submodule !== undefined && this.#unit(submodule).files.length > 0)
      return [{ kind: "module", unit: submodule }];
    return this.evaluator.semantics.sharesUnitScope
      ? this.#reexported(unit, name)
      : this.#throughWildcards(unit.files, name);
  }

  #reexported(unit: Unit, name: string): Values {
    const { evaluator } = this;
    const lists = this.everyIn(unit.filesDeclaring(PROTOCOL.reexports), PROTOCOL.reexports, "import");
    for (const { file, declaration } of lists.filter((list) => list.kind === "declared")) {
      for (const base of declaration.bases ?? []) {
        const found = evaluator.members.of(evaluator.evaluate(file, base, evaluator.unbound), name);
        if (found.some(isInside)) return found;
      }
    }
    return NOTHING;
  }

  #importersIn(unit: string): readonly SourceFile[] {
    this.evaluator.trace.names.add(ANY_IMPORT);
    return this.#unit(unit).files;
  }

  #throughWildcards(files: readonly SourceFile[], name: string): Values {
    let fallback = NOTHING;
    for (const file of files) {
      for (const base of file.module.bases ?? []) {
        for (const source of this.#sourcesOf(file, base)) {
          const found = this.#inWildcard(source, name);
          // A framework's types are declared side by side, so this module may not be the one that has the name.
          if (found.some((value) => isInside(value) && !isOfFramework(value))) return found;
          if (found.length > 0 && !fallback.some(isInside)) fallback = found;
        }
      }
    }
    return fallback;
  }

  /** What one of a file's wildcard imports takes its names from. */
  #sourcesOf(file: SourceFile, base: ExpressionId): Values {
    const { evaluator } = this;
    if (file.facts.expressions[base]?.[1] !== PROTOCOL.globalImports)
      return evaluator.evaluate(file, base, evaluator.unbound);

    let sources = this.#globalImports.get(file);
    if (!sources) {
      // A project's global imports usually lie at its top. If none do, they may be in a folder further down.
      const all = this.#unit("").filesDeclaring(PROTOCOL.globalImports);
      const above = all.filter(({ path }) => isWithin(file.path, folderOf(path)));
      const files = above.length > 0 ? above : nearestFirst(file.path, all, ({ path }) => path);
      this.#globalImports.set(file, (sources = this.everyIn(files, PROTOCOL.globalImports, "import")));
    }
    return sources;
  }

  #inWildcard(source: Value, name: string): Values {
    const { members, semantics } = this.evaluator;
    if (source.kind === "module" && !semantics.wildcardCarries(name)) return NOTHING;
    return members.of([source], name).filter((value) => value.kind !== "module" || this.#exists(value.unit));
  }

  /**
   * Every project of a repository adds to the global namespace, but a file sees only those that its own refers to.
   * So a declaration there gives way to a nearer one that the file imports.
   */
  #orNearer(file: SourceFile, name: string, found: Values): Values {
    const { evaluator } = this;
    const [value] = found;
    if (!evaluator.semantics.unitsSpanProjects || value?.kind !== "declared" || value.file.unit !== "")
      return found;
    const imported = (file.module.bases ?? [])
      .flatMap((base) => this.#sourcesOf(file, base))
      .flatMap((source) => this.#inWildcard(source, name));
    const all = [...found, ...imported].filter((each) => each.kind === "declared");
    const sorted = nearestFirst(file.path, all, (each) => each.file.path);
    const [nearest = value] = sorted;
    return nearest === value ? found : sorted.filter((each) => each.file === nearest.file);
  }

  /** Finds an imported package by the name that it declares, which may differ from the name in its path. */
  #importedPackage(file: SourceFile, name: string): Values {
    this.evaluator.trace.names.add(ANY_IMPORT);
    for (const link of file.links.values()) {
      if (typeof link === "string") continue;
      const isNamed = this.#unit(link.unit).files.some(({ facts }) => facts.packageName === name);
      if (isNamed) return [{ kind: "module", unit: link.unit }];
    }
    return NOTHING;
  }

  #declaredIn(files: readonly SourceFile[], name: string, via: Via): Values {
    const { evaluator } = this;
    evaluator.trace.names.add(name);
    const chosen = evaluator.semantics.unitsSpanProjects
      ? this.#forProject(files, name)
      : this.#forPlatform(files);
    return expand(chosen, (file) =>
      expand(file.membersOf(file.module).get(name) ?? [], (member) =>
        evaluator.declared(file, member, evaluator.unbound, via),
      ),
    );
  }

  #forPlatform(files: readonly SourceFile[]): readonly SourceFile[] {
    if (files.length <= 1) return files;
    if (files.includes(this.subject)) return [this.subject];
    const built = files.filter(({ facts: { platforms = -1 } }) => (platforms & this.#platform) !== 0);
    return built.length > 0 ? built : files;
  }

  /** If several classes have one full name, the nearest is chosen. Functions may be overloads, so all stay, the nearest first. */
  #forProject(files: readonly SourceFile[], name: string): readonly SourceFile[] {
    const isClass = (file: SourceFile) => file.membersOf(file.module).get(name)?.[0]?.role === "class";
    if (files.length <= 1) return files;
    if (!files.every(isClass)) return nearestFirst(this.subject.path, files, ({ path }) => path);
    if (files.includes(this.subject)) return [this.subject];
    const nearest = nearestTo(
      this.subject.path,
      files.map(({ path }) => path),
    );
    return files.filter(({ path }) => path === nearest);
  }

  #importable(files: readonly SourceFile[]): readonly SourceFile[] {
    const { semantics } = this.evaluator;
    return files.filter(({ facts }) => semantics.isImportable?.(facts.packageName ?? "") ?? true);
  }

  #exists(unit: string): boolean {
    return this.#unit(unit).files.length > 0;
  }

  #orExternal(values: Values): Values {
    return values.length > 0 ? values : EXTERNAL;
  }

  #unit(name: string): Unit {
    this.evaluator.trace.units.add(name);
    return this.workspace.unit(this.family, name);
  }
}
