import type { Declaration } from "../../facts/model.js";
import type { Via } from "../../facts/occurrences.js";
import type { Evaluator } from "./evaluator.js";
import { NOTHING, expand, isOfFramework, type Declared, type Instance, type Values } from "./values.js";

/**
 * Blocks, in any file, that add members and supertypes to a type. Each is shared under the name that
 * `Semantics.extensionName` gives, and holds an instance of the type that it extends.
 */
export class Extensions {
  readonly #byType = new Map<Declaration, Declared[]>();

  constructor(private readonly evaluator: Evaluator) {}

  /** A member that the type declares for itself hides one that it declares to implement a supertype. */
  members(type: Declared | Instance, name: string, via: Via): Values {
    const named = this.#of(type).filter(({ file, declaration }) => file.membersOf(declaration).has(name));
    const isChoice = named.length > 1 || type.file.id === undefined;
    const having = isChoice ? named.filter((extension) => this.#suits(extension, type)) : named;
    if (having.length === 0) return NOTHING;
    const own = having.filter(({ declaration }) => !declaration.bases);

    const bindings = this.evaluator.types.byPosition(type);
    return expand(own.length > 0 ? own : having, ({ file, declaration }) =>
      expand(file.membersOf(declaration).get(name) ?? [], (member) =>
        this.evaluator.declared(file, member, bindings, via),
      ),
    );
  }

  supertypes(type: Declared | Instance): Values {
    const bindings = this.evaluator.types.byPosition(type);
    return this.#of(type)
      .filter((extension) => type.file.id !== undefined || this.#suits(extension, type))
      .flatMap((extension) => this.#supertypes({ ...extension, bindings }));
  }

  /** An extension of `List<A>` does not apply to `List<B>`. */
  #suits({ file, declaration, bindings }: Declared, type: Declared | Instance): boolean {
    const { evaluator } = this;
    const extended = evaluator
      .read(file, declaration.value, bindings)
      .find((value) => value.kind === "instance");

    return evaluator.types.parameters(type.file, type.declaration.typeParameters).every((parameter) => {
      const wanted = extended?.bindings.argumentFor(parameter)?.find((value) => value.kind === "instance");
      if (wanted?.file.id === undefined) return true;
      const given = type.bindings.argumentFor(parameter) ?? NOTHING;
      const ancestors = given.flatMap((value) =>
        "declaration" in value ? evaluator.members.lineage(value) : [],
      );
      const isWanted = ancestors.some(
        (value) => "declaration" in value && value.declaration === wanted.declaration,
      );
      return isWanted || (given.length === 0 && type.file.id !== undefined);
    });
  }

  #supertypes({ file, declaration, bindings }: Declared): Values {
    return expand(declaration.bases ?? [], (base) => this.evaluator.read(file, base, bindings));
  }

  #of(type: Declared | Instance): Declared[] {
    const { modules, semantics } = this.evaluator;
    const { declaration } = type;
    if (declaration.role !== "class" || !semantics.extensionName) return [];

    let extensions = this.#byType.get(declaration);
    if (!extensions) {
      this.#byType.set(declaration, []);
      extensions = modules
        .shared(semantics.extensionName(declaration.name))
        .filter((extension) => this.#extends(extension, type));
      this.#byType.set(declaration, extensions);
    }
    return extensions;
  }

  #extends(extension: Declared, type: Declared | Instance): boolean {
    const { file, declaration, bindings } = extension;
    const isThatType = this.evaluator
      .read(file, declaration.value, bindings)
      .some((value) => value.kind === "instance" && value.declaration === type.declaration);
    if (!isThatType || type.file.id !== undefined || isOfFramework(type)) return isThatType;

    // A builtin has many conversions and comparisons of its own, so one from the project cannot be told apart from them.
    return this.#supertypes(extension).some((base) => "file" in base && base.file.id !== undefined);
  }
}
