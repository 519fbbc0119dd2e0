import { PROTOCOL, type Declaration, type Signature } from "../../facts/model.js";
import type { Evaluator } from "./evaluator.js";
import { inferTypeArgument } from "./inference.js";
import { Bindings, DROPPED, EXTERNAL, NOTHING, expand, instanceOfExternal } from "./values.js";
import type { Declared, Lazy, Value, Values } from "./values.js";

/** Overloads are told apart by their number of parameters alone, so a few may fit. */
const MAX_OVERLOADS = 3;

/** Finds the parameters and the result of a call. */
export class Calls {
  constructor(private readonly evaluator: Evaluator) {}

  result(callees: Values, args: readonly Lazy[]): Values {
    return expand(callees, (callee) => {
      if (callee.kind === "external") return callee === DROPPED ? [callee] : EXTERNAL;
      const isClass = callee.kind === "declared" && callee.declaration.role === "class";
      if (isClass) return this.#instantiate(callee, args);
      return expand(this.functions(callee, PROTOCOL.call), (each) => this.#returned(each, args));
    });
  }

  construct(callees: Values, args: readonly Lazy[]): Values {
    return expand(callees, (callee) => {
      if (callee.kind === "external") return instanceOfExternal(callee);
      if (callee.kind === "module")
        return this.evaluator.bounded(() => this.construct(this.#itself(callee.unit), args));
      const role = callee.kind === "declared" ? callee.declaration.role : undefined;
      if (callee.kind === "declared" && (role === "class" || role === "function"))
        return this.#instantiate(callee, args);
      return expand(this.functions(callee, PROTOCOL.construct), (each) => this.#returned(each, args));
    });
  }

  /** The type of parameter number `position`. The `earlier` arguments may supply its type arguments. */
  parameter(callees: Values, position: number, earlier: readonly Lazy[]): Values {
    return expand(callees, (callee) => {
      if (callee.kind === "external") return callee === DROPPED ? [callee] : EXTERNAL;
      const isClass = callee.kind === "declared" && callee.declaration.role === "class";
      const functions = isClass ? this.#constructors(callee) : this.functions(callee, PROTOCOL.call);
      return expand(functions, (each) => {
        const fitting = each.declaration.signatures?.filter(
          ({ parameters, takesRest }) => takesRest || position < parameters.length,
        );
        return expand(fitting?.slice(0, MAX_OVERLOADS) ?? [], (signature) => {
          const bindings = signature.isGeneric ? this.#expecting(each, signature, earlier) : each.bindings;
          return this.evaluator.read(
            each.file,
            signature.parameters[position] ?? signature.parameters.at(-1),
            bindings,
          );
        });
      });
    });
  }

  guard(predicates: Values): Values {
    return expand(predicates, (predicate) =>
      expand(this.functions(predicate, PROTOCOL.call), ({ file, declaration, bindings }) =>
        this.evaluator.read(file, declaration.signatures?.findLast((each) => each.guards)?.guards, bindings),
      ),
    );
  }

  /** The functions that run when a value is called: itself, or its member `protocol`. */
  functions(callee: Value, protocol: string): Declared[] {
    const { evaluator } = this;
    if (isFunction(callee)) return [callee];
    if (callee.kind === "module") return this.#itself(callee.unit).filter(isFunction);
    if (callee.kind !== "declared" && callee.kind !== "instance") return [];

    const members = evaluator.force(evaluator.members.of([callee], protocol)).filter(isFunction);
    // A named type can also be defined as a function type.
    return members.length > 0 ? members : evaluator.members.lineage(callee).filter(isFunction);
  }

  #itself(unit: string): Values {
    return this.evaluator.force(this.evaluator.modules.itself(unit));
  }

  #constructors(type: Declared): Declared[] {
    const name = this.evaluator.semantics.constructorName;
    return name === undefined ? [] : this.evaluator.members.of([type], name).filter(isFunction);
  }

  #returned(callee: Declared, args: readonly Lazy[]): Values {
    return expand(overloadsFor(callee.declaration, args.length), (signature) => {
      const bindings =
        signature.isGeneric && args.length > 0 ? this.#inferring(callee, signature, args) : callee.bindings;
      return this.evaluator.read(callee.file, signature.returns, bindings);
    });
  }

  #instantiate(type: Declared, args: readonly Lazy[]): Values {
    const { file, declaration } = type;
    const infers = declaration.typeParameters !== undefined && args.length > 0;
    if (!infers && type.bindings === this.evaluator.unbound) return this.evaluator.types.plainInstance(type);

    const [constructor] = infers ? this.#constructors(type) : [];
    const [signature] = constructor ? overloadsFor(constructor.declaration, args.length) : [];
    const bindings =
      constructor && signature
        ? this.#inferring({ ...constructor, bindings: type.bindings }, signature, args)
        : type.bindings;
    return [{ kind: "instance", file, declaration, bindings }];
  }

  /** A type parameter that no argument settles may be any subtype of its bound, with members of its own. */
  #expecting(callee: Declared, signature: Signature, earlier: readonly Lazy[]): Bindings {
    const { evaluator } = this;
    const { file } = callee;
    const inferred = this.#inferring(callee, signature, earlier);
    if (!evaluator.semantics.infersFromResults || file.id === undefined) return inferred;

    return new Bindings(inferred, (parameter) => {
      const argument = inferred.argumentFor(parameter) ?? NOTHING;
      if (
        argument.length > 0 ||
        !evaluator.types.parameters(file, signature.typeParameters).includes(parameter)
      )
        return argument;
      const bound = evaluator.read(file, parameter.value, inferred);
      return bound.length > 0 ? [...bound, DROPPED] : NOTHING;
    });
  }

  /** Bindings that infer a type parameter from the arguments, unless it is already bound. */
  #inferring({ file, bindings }: Declared, signature: Signature, args: readonly Lazy[]): Bindings {
    return new Bindings(bindings, (parameter) => {
      const given = bindings.argumentFor(parameter);
      if (given) return given;
      for (const [position, argument] of args.entries()) {
        const pattern =
          signature.parameters[position] ?? (signature.takesRest ? signature.parameters.at(-1) : undefined);
        const inferred = inferTypeArgument(this.evaluator, file, parameter, pattern, argument);
        if (inferred.length > 0) return inferred;
      }
      return NOTHING;
    });
  }
}

function isFunction(value: Value): value is Declared & { declaration: { role: "function" } } {
  return value.kind === "declared" && value.declaration.role === "function";
}

function overloadsFor({ signatures = [] }: Declaration, argumentCount: number): readonly Signature[] {
  if (signatures.length <= 1) return signatures;
  const exact = signatures.filter(({ parameters }) => parameters.length === argumentCount);
  const roomy = signatures.filter(
    ({ parameters, takesRest }) => takesRest || parameters.length > argumentCount,
  );
  return (exact.length > 0 ? exact : roomy.length > 0 ? roomy : signatures).slice(0, MAX_OVERLOADS);
}
