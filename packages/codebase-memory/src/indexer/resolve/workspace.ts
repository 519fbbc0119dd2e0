import type { Declaration, FileFacts, Inside } from "../../facts/model.js";
import type { Library } from "../../frameworks/libraries.js";
import type { Family } from "../../languages/catalog.js";
import type { Link } from "../../languages/description.js";
import type { AutoImports } from "../../languages/import-rules.js";

/** One file's surface, ready to be searched. */
export class SourceFile {
  readonly #members = new Map<Declaration, Map<string, Declaration[]>>();

  /** The prelude has no id, because nothing in it belongs to the project. Its path is empty, or a framework's name. */
  constructor(
    readonly id: number | undefined,
    readonly path: string,
    readonly unit: string,
    readonly facts: FileFacts,
    readonly links: ReadonlyMap<string, Link>,
    /** The specifiers that lead out of the project, to a package that no manifest lists. */
    readonly undeclaredImports: ReadonlySet<string> = new Set(),
  ) {}

  get module(): Declaration {
    return this.declaration(0);
  }

  declaration(position: number): Declaration {
    return this.facts.declarations[position] ?? { name: "", role: "variable" };
  }

  /** Runs `work` with the whole of the file's facts, as resolving its own sites needs. */
  withInside<Result>(inside: Inside, work: () => Result): Result {
    const { declarations, expressions } = this.facts;
    const sizes = { declarations: declarations.length, expressions: expressions.length };
    for (const declaration of inside.declarations) declarations.push(declaration);
    for (const expression of inside.expressions) expressions.push(expression);
    try {
      return work();
    } finally {
      for (const declaration of inside.declarations) this.#members.delete(declaration);
      declarations.length = sizes.declarations;
      expressions.length = sizes.expressions;
    }
  }

  membersOf(owner: Declaration): ReadonlyMap<string, Declaration[]> {
    let byName = this.#members.get(owner);
    if (!byName) {
      byName = new Map();
      for (const position of owner.members ?? [])
        append(byName, this.declaration(position).name, this.declaration(position));
      this.#members.set(owner, byName);
    }
    return byName;
  }
}

/** What an import leads to: one file, or in some languages a folder of them. */
export class Unit {
  #filesByName: Map<string, SourceFile[]> | undefined;

  constructor(readonly files: readonly SourceFile[]) {}

  filesDeclaring(name: string): readonly SourceFile[] {
    if (this.files.length <= 1) return this.files;
    if (!this.#filesByName) {
      this.#filesByName = new Map();
      for (const file of this.files) {
        for (const member of file.membersOf(file.module).keys()) append(this.#filesByName, member, file);
      }
    }
    return this.#filesByName.get(name) ?? [];
  }
}

/** Where the resolver gets facts from. */
export interface Workspace {
  unit(family: Family, name: string): Unit;
  /** The units in which some file shares a name. */
  unitsSharing(family: Family, name: string): readonly string[];
  /** A family's prelude, or the types of the framework that `library` names. */
  prelude(family: Family, library?: string): SourceFile;
  autoImports(family: Family): readonly AutoImports[];
  libraries: readonly Library[];
}

function append<Item>(lists: Map<string, Item[]>, key: string, item: Item): void {
  const list = lists.get(key);
  if (list) list.push(item);
  else lists.set(key, [item]);
}
