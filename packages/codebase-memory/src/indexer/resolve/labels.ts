// Names that may mean a field without being written as a member: keyword arguments and string keys.
import { PROTOCOL } from "../../facts/model.js";
import type { Evaluator } from "./evaluator.js";
import { NOTHING, expand, type Declared, type Value, type Values } from "./values.js";

/**
 * What the keyword argument `name` means in a call of each callee. A function that has a parameter of that name gives
 * a declaration that is no symbol. A class gives its field, unless a written constructor takes the argument. A callee
 * that is in a dependency gives nothing, because it may pass the argument on to a field of the project.
 */
export function keywordOf(evaluator: Evaluator, callees: Values, name: string): Values {
  return expand(callees, (callee) => {
    if (callee.kind !== "declared" || callee.declaration.role !== "class")
      return parameterOf(evaluator.calls.functions(callee, PROTOCOL.call), name);

    const constructors = evaluator.members.everyNamed(callee, evaluator.semantics.constructorName ?? "");
    const parameter = parameterOf(constructors, name);
    if (parameter.length > 0) return parameter;
    return evaluator.members.of([callee], name).filter(isField);
  });
}

/** The member that a string key selects. Only a constant's own keys and the members of a keyed type count. */
export function keyOf(evaluator: Evaluator, owners: Values, name: string): Values {
  return expand(owners, (owner) => {
    if (owner.kind === "declared" && owner.declaration.role === "variable") {
      evaluator.trace.names.add(name);
      const keys = owner.file.membersOf(owner.declaration).get(name);
      if (keys) return expand(keys, (key) => evaluator.declared(owner.file, key, owner.bindings, "receiver"));
    }
    const keyed = evaluator
      .force([owner])
      .filter((value) => evaluator.members.of([value], PROTOCOL.keyed).some(isField));
    return evaluator.members.of(keyed, name).filter(isField);
  });
}

function parameterOf(functions: Values, name: string): Values {
  const taker = functions.find(
    (each): each is Declared =>
      each.kind === "declared" &&
      (each.declaration.signatures?.some(({ keywords }) => keywords?.includes(name)) ?? false),
  );
  return taker ? [{ ...taker, declaration: { name, role: "variable" } }] : NOTHING;
}

function isField(value: Value): boolean {
  return value.kind === "declared" && (value.declaration.role === "variable" || !!value.declaration.isGetter);
}
