import { PROTOCOL, type Declaration, type ExpressionId } from "../../facts/model.js";
import type { Evaluator } from "./evaluator.js";
import { Bindings, NOTHING, expand, instanceOfExternal } from "./values.js";
import type { Declared, Instance, Lazy, Value, Values } from "./values.js";
import type { SourceFile } from "./workspace.js";

const TYPE_ROLES = new Set<Declaration["role"]>(["class", "interface", "typeAlias", "typeParameter"]);

/** Turns the name of a type into its instances, and keeps track of type arguments. */
export class Types {
  readonly #plainInstances = new Map<Declaration, readonly Instance[]>();

  constructor(private readonly evaluator: Evaluator) {}

  /** Values of the types that `named` holds. `bindings` are those where the type is written. */
  instances(named: Values, args: readonly Lazy[], bindings: Bindings): Values {
    const types = named.filter(
      (value) => value.kind === "declared" && TYPE_ROLES.has(value.declaration.role),
    );
    // Without a type of that name, it may be a variable that holds a class.
    const candidates = types.length > 0 ? types : this.evaluator.force(named);
    return expand(candidates, (type) => this.#instance(type, args, bindings));
  }

  /** An instance of a class with no type arguments. It is always the same object, so cached results apply to it. */
  plainInstance({ file, declaration }: Declared): readonly Instance[] {
    let instance = this.#plainInstances.get(declaration);
    if (!instance) {
      instance = [{ kind: "instance", file, declaration, bindings: this.evaluator.unbound }];
      this.#plainInstances.set(declaration, instance);
    }
    return instance;
  }

  self(owners: Values, bindings: Bindings): Values {
    return expand(owners, (owner) => {
      if (owner.kind !== "declared") return NOTHING;
      const receiver = bindings.receiverOf(owner.declaration);
      return receiver ? [receiver] : this.plainInstance(owner);
    });
  }

  /** Applies written type arguments, as in `f<A>` or `C<A>`. */
  specialize(generics: Values, args: readonly Lazy[]): Values {
    // The arguments of a callable object are meant for its call signatures.
    const callable = expand(generics, (generic) => {
      const signatures = this.evaluator.calls.functions(generic, PROTOCOL.call);
      const isClass = generic.kind === "declared" && generic.declaration.role === "class";
      return signatures.length > 0 && !isClass ? signatures : [generic];
    });
    return callable.map((generic) => {
      if (generic.kind !== "declared") return generic;
      const { file, declaration } = generic;
      const lists = [
        declaration.typeParameters,
        ...(declaration.signatures ?? []).map((each) => each.typeParameters),
      ];
      const bindings = lists.reduce((outer, list) => this.#bind(file, list, args, outer), generic.bindings);
      return { ...generic, bindings };
    });
  }

  /** The declarations of a list of type parameters. */
  parameters(file: SourceFile, list: readonly ExpressionId[] | undefined): Declaration[] {
    const found = (list ?? []).flatMap((id) => this.evaluator.evaluate(file, id, this.evaluator.unbound));
    const declarations = found.flatMap((value) => (value.kind === "declared" ? [value.declaration] : []));
    return [...new Set(declarations)].filter(({ role }) => role === "typeParameter");
  }

  /** Bindings for a method that gives its own names to its type's parameters. */
  byPosition({ file, declaration, bindings }: Declared | Instance): Bindings {
    return new Bindings(bindings, ({ position }) => {
      const parameter =
        position === undefined ? undefined : this.parameters(file, declaration.typeParameters)[position];
      return parameter && bindings.argumentFor(parameter);
    });
  }

  #instance(type: Value, args: readonly Lazy[], where: Bindings): Values {
    const { evaluator } = this;
    if (type.kind === "external") return instanceOfExternal(type);
    if (type.kind !== "declared") return NOTHING;
    const { file, declaration } = type;

    switch (declaration.role) {
      case "typeParameter": {
        const argument = evaluator.bounded(() => where.argumentFor(declaration) ?? NOTHING);
        return argument.length > 0 ? argument : evaluator.read(file, declaration.value, where);
      }
      case "typeAlias":
        return evaluator.read(file, declaration.value, this.#bindWithDefaults(type, args));
      case "class":
      case "interface": {
        const bindings = this.#bindWithDefaults(type, args);
        return bindings === evaluator.unbound
          ? this.plainInstance(type)
          : [{ kind: "instance", file, declaration, bindings }];
      }
      default:
        return NOTHING;
    }
  }

  #bindWithDefaults({ file, declaration, bindings: outer }: Declared, args: readonly Lazy[]): Bindings {
    const list = declaration.typeParameters;
    const given = this.#bind(file, list, args, outer);
    if (!list || args.length >= list.length) return given;
    const omitted = this.parameters(file, list).filter(({ members }, at) => at >= args.length && members);
    if (omitted.length === 0) return given;

    // A default may use the parameters before it.
    const bindings: Bindings = new Bindings(given, (parameter) => {
      if (!omitted.includes(parameter)) return undefined;
      const defaults = file.membersOf(parameter).get(PROTOCOL.defaultType) ?? [];
      return this.evaluator.force(
        expand(defaults, (each) => this.evaluator.declared(file, each, bindings, "scope")),
      );
    });
    return bindings;
  }

  #bind(
    file: SourceFile,
    list: readonly ExpressionId[] | undefined,
    args: readonly Lazy[],
    outer: Bindings,
  ): Bindings {
    if (!list?.length || args.length === 0) return outer;
    let parameters: Declaration[] | undefined;
    return new Bindings(outer, (parameter) => {
      parameters ??= this.parameters(file, list);
      return args[parameters.indexOf(parameter)]?.();
    });
  }
}
