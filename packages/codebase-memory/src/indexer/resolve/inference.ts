import { PROTOCOL, operandsOf, type Declaration, type ExpressionId } from "../../facts/model.js";
import type { Evaluator } from "./evaluator.js";
import { NOTHING, expand, type Declared, type Lazy, type Values } from "./values.js";
import type { SourceFile } from "./workspace.js";

/**
 * Matches a parameter's written type against an argument, and returns the part of the argument that matches the
 * type parameter `parameter`. The argument is evaluated only if the written type mentions it.
 */
export function inferTypeArgument(
  evaluator: Evaluator,
  file: SourceFile,
  parameter: Declaration,
  written: ExpressionId | undefined,
  argument: Lazy,
): Values {
  function match(id: ExpressionId | undefined, actual: Lazy): Values {
    const pattern = id ? file.facts.expressions[id] : undefined;
    if (!pattern) return NOTHING;
    const operands = operandsOf(pattern);
    const [subject, ...args] = operands;

    switch (pattern[0]) {
      case "union":
      case "first":
        return firstFound(operands, (choice) => match(choice, actual));
      case "classOf":
        return match(subject, () => evaluator.calls.construct(actual(), []));
      case "instance": {
        const types = evaluator
          .evaluate(file, subject, evaluator.unbound)
          .filter((type) => type.kind === "declared");
        if (types.some((type) => type.declaration === parameter)) return actual();
        return firstFound(args, (arg, position) =>
          match(arg, () => expand(types, (type) => typeArgumentOf(evaluator, type, position, actual))),
        );
      }
      case "declared": {
        const [callback] = evaluator.evaluate(file, id, evaluator.unbound);
        if (callback?.kind !== "declared" || callback.file !== file) return NOTHING;
        const returns = callback.declaration.signatures?.[0]?.returns;
        return evaluator.bounded(() =>
          callback.declaration.role === "object"
            ? matchMembers(callback.declaration, actual)
            : match(returns, () => evaluator.calls.result(actual(), [])),
        );
      }
      default:
        return NOTHING;
    }
  }

  /** Matches each member of a type literal, such as `{ data: T }` or `new () => T`. */
  function matchMembers(literal: Declaration, actual: Lazy): Values {
    return firstFound([...file.membersOf(literal).values()].flat(), ({ name, value, signatures }) => {
      const held = () => evaluator.force(evaluator.members.of(actual(), name));
      if (!signatures) return match(value, held);
      return match(signatures[0]?.returns, () =>
        name === PROTOCOL.construct
          ? evaluator.calls.construct(actual(), [])
          : evaluator.calls.result(name === PROTOCOL.call ? actual() : held(), []),
      );
    });
  }

  return evaluator.bounded(() => match(written, argument));
}

/** Type argument number `position` of `generic`, taken from values of that type or of a subtype. */
function typeArgumentOf(evaluator: Evaluator, generic: Declared, position: number, actual: Lazy): Values {
  const parameter = evaluator.types.parameters(generic.file, generic.declaration.typeParameters)[position];
  const { file, declaration } = generic;
  if (parameter && declaration.role === "typeAlias")
    return inferTypeArgument(evaluator, file, parameter, declaration.value, actual);
  const values = actual();
  // The prelude's function types end with their result.
  const isResult =
    generic.file.id === undefined && position + 1 === generic.declaration.typeParameters?.length;
  const found = expand(values, (value) => {
    if (isResult && value.kind === "declared" && value.declaration.role === "function")
      return evaluator.calls.result([value], []);
    if (parameter && value.kind === "declared" && value.declaration.role === "class") {
      const made = file.membersOf(declaration).get(PROTOCOL.construct)?.[0]?.signatures?.[0]?.returns;
      return inferTypeArgument(evaluator, file, parameter, made, () =>
        evaluator.calls.construct([value], []),
      );
    }
    const lineage = value.kind === "instance" ? evaluator.members.lineage(value) : [];
    const match = lineage.find(
      (ancestor) => ancestor.kind === "instance" && ancestor.declaration === generic.declaration,
    );
    return (match?.kind === "instance" && parameter && match.bindings.argumentFor(parameter)) || NOTHING;
  });
  // Any collection is accepted as one of the prelude's collections, whatever it inherits from.
  const isCollection = generic.file.id === undefined && position === 0;
  return found.length === 0 && isCollection
    ? evaluator.force(evaluator.members.of(values, PROTOCOL.element))
    : found;
}

function firstFound<Item>(items: readonly Item[], find: (item: Item, position: number) => Values): Values {
  for (const [position, item] of items.entries()) {
    const values = find(item, position);
    if (values.length > 0) return values;
  }
  return NOTHING;
}
