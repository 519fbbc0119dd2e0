import { isTestFile } from "@amk/core/source";
import { definitionName, standInName, type Declaration } from "../../facts/model.js";
import { isCall, type OccurrenceRole } from "../../facts/occurrences.js";
import { conventionsOf } from "../../languages/catalog.js";
import { stemOf } from "../../languages/paths.js";
import type { Evaluator } from "./evaluator.js";
import { expand, type Declared, type Values } from "./values.js";
import { Unit, type SourceFile } from "./workspace.js";

/** Finds names in the included files, as a C compiler does. Then finds their definitions, as a linker does. */
export class Headers {
  #included: Unit | undefined;
  readonly #definitions = new Map<Declaration, Declared>();

  constructor(
    private readonly evaluator: Evaluator,
    private readonly subject: SourceFile,
  ) {}

  /** A header need not include what it uses, so its names are looked up as the file being resolved sees them. */
  lookUp(file: SourceFile, name: string): Values {
    const isBuilt = (each: SourceFile) => each === file || isBuiltWith(each, this.subject);
    const usual = this.#declared(name, isBuilt);
    if (this.#isForAnotherPlatform(usual, name)) return [];
    // A replacement for a standard function on another platform is not what the name means here.
    if (usual.length > 0 || this.evaluator.semantics.globals.has(name)) return usual;

    const unlikely = this.#declared(standInName(name), isBuilt);
    return unlikely.length > 0
      ? unlikely
      : [name, standInName(name)].flatMap((key) => this.#declared(key, () => true));
  }

  /** A portable header lists the Linux definition first, but a file for Windows does not get that one. */
  #isForAnotherPlatform([first, ...others]: Values, name: string): boolean {
    if (first?.kind !== "declared" || first.declaration.isPrototype) return false;
    const { file, declaration } = first;
    if (file.facts.platforms !== undefined || ((this.subject.facts.platforms ?? 1) & 1) !== 0) return false;

    return [...others, ...this.#declared(standInName(name), (each) => each === file)].some(
      (other) =>
        other.kind === "declared" &&
        other.file === file &&
        other.declaration.role === "function" &&
        other.declaration.symbol !== declaration.symbol &&
        !areDistinctOverloads(other.declaration, declaration),
    );
  }

  #declared(key: string, isWanted: (file: SourceFile) => boolean): Values {
    const { modules, trace } = this.evaluator;
    trace.names.add(key);
    this.#included ??= new Unit(this.#closure());
    return expand(this.#included.filesDeclaring(key).filter(isWanted), (each) =>
      modules.everyIn([each], key, each === this.subject ? "scope" : "import"),
    );
  }

  /**
   * The one symbol that a use leads to. Several symbols are usually repeated declarations, or variants for other
   * platforms. If they are overloads, none matched the arguments, and the use leads to no symbol.
   */
  definitionOf(symbols: readonly Declared[], role: OccurrenceRole): Declared[] {
    // A struct's tag can also be the name of a function or a variable, as with `struct stat` and `stat()`.
    const isSuitable = ({ declaration }: Declared) =>
      (declaration.role === "class" || declaration.role === "typeAlias") === (role === "type");
    const chosen = (!isCall(role) && symbols.find(isSuitable)) || symbols[0];
    if (!chosen) return [];
    const isAmbiguous = symbols.some(({ declaration }) =>
      areDistinctOverloads(declaration, chosen.declaration),
    );
    if (isAmbiguous && !this.#linksByName) return [];
    if (!chosen.declaration.isPrototype) return [chosen];

    const definition = this.#definitions.get(chosen.declaration) ?? this.#link(chosen);
    this.#definitions.set(chosen.declaration, definition);
    return [{ ...definition, via: chosen.via }];
  }

  get #linksByName(): boolean {
    return conventionsOf(this.subject).linksByName ?? false;
  }

  /** The subject, and then what it includes, the nearest first. */
  #closure(): SourceFile[] {
    const files = new Set([this.subject]);
    this.evaluator.trace.units.add(this.subject.unit);
    for (const file of files) for (const header of this.evaluator.modules.importedBy(file)) files.add(header);
    return [...files];
  }

  /** Only the build knows which files are linked together. If no definition ranks first, the use leads to the prototype. */
  #link(prototype: Declared): Declared {
    const { modules } = this.evaluator;
    const wholeName = wholeNameOf(prototype.declaration);
    const name = definitionName(wholeName);
    // In C, `f()` does not say which parameters the function takes.
    const takesAny = parameterCount(prototype) === 0 && this.#linksByName;

    const ranked = [...this.lookUp(prototype.file, name), ...modules.shared(name)]
      .filter((value) => value.kind === "declared")
      .filter(({ declaration }) => isShortFor(wholeNameOf(declaration), wholeName))
      .filter((definition) => takesAny || parameterCount(definition) === parameterCount(prototype))
      .map((definition) => ({ definition, rank: rankOf(definition, prototype, this.subject) }))
      .sort((a, b) => b.rank - a.rank);
    const [best] = ranked;
    const isTied = ranked.some(
      ({ definition, rank }) => rank === best?.rank && definition.file !== best.definition.file,
    );
    return best && !isTied ? best.definition : prototype;
  }
}

/** Whether two declarations are overloads. An override, a repeated declaration and a `const` variant are not. */
export function areDistinctOverloads(
  { linkage: one }: Declaration,
  { linkage: other }: Declaration,
): boolean {
  if (one === undefined || other === undefined) return false;
  return (
    one.split("(")[0] === other.split("(")[0] && one.replace(/ const$/, "") !== other.replace(/ const$/, "")
  );
}

function wholeNameOf({ linkage = "" }: Declaration): string {
  return linkage.split("(")[0] ?? "";
}

/** After `using namespace`, a definition may leave namespaces out. It can never add one. */
function isShortFor(name: string, wholeName: string): boolean {
  const parts = wholeName.split("::");
  return name.split("::").every((part) => parts.includes(part));
}

function parameterCount({ declaration }: Declared): number | undefined {
  return declaration.signatures?.[0]?.parameters.length;
}

/** A file that names no platform is resolved for the first platform. */
function isBuiltWith({ facts }: SourceFile, subject: SourceFile): boolean {
  return ((facts.platforms ?? -1) & (subject.facts.platforms ?? 1)) !== 0;
}

/** Each criterion outweighs all those after it. */
function rankOf({ file, declaration }: Declared, prototype: Declared, subject: SourceFile): number {
  const signatureOf = (linkage = "") => linkage.slice(linkage.indexOf("("));

  const signs = [
    declaration.linkage === prototype.declaration.linkage,
    signatureOf(declaration.linkage) === signatureOf(prototype.declaration.linkage),
    file === subject,
    isBuiltWith(file, subject),
    !isTestFile(file.path),
    stemOf(file.path) === stemOf(prototype.file.path),
  ];
  const rank = signs.reduce((sum, sign) => 2 * sum + Number(sign), 0);
  return (
    (rank * 100 + sharedFolders(file.path, prototype.file.path)) * 100 +
    sharedFolders(file.path, subject.path)
  );
}

function sharedFolders(path: string, other: string): number {
  const folders = other.split("/");
  return Math.max(
    0,
    path.split("/").findIndex((folder, depth) => folder !== folders[depth]),
  );
}
