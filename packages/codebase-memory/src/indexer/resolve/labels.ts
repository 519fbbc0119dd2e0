// Names that may mean a field without being written as a member: keyword arguments and keys.
import { PROTOCOL, type Expression } from "../../facts/model.js";
import type { Evaluator } from "./evaluator.js";
import { NOTHING, expand, isInside } from "./values.js";
import type { Bindings, Declared, Value, Values } from "./values.js";
import type { SourceFile } from "./workspace.js";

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

/** The member that a string key selects. Only a module's exports, a constant's own keys and the members of a keyed type count. */
export function keyOf(evaluator: Evaluator, owners: Values, name: string): Values {
  return expand(owners, (owner) => {
    if (owner.kind === "module") return evaluator.members.of([owner], name);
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

/** In a struct's literal, a name before the colon is a field. In a map's literal, it is a value that is read. */
export function literalKeyOf(
  evaluator: Evaluator,
  file: SourceFile,
  [, label, type, value = 0]: Expression,
  bindings: Bindings,
): Values {
  const name = String(label);
  const owners = evaluator.read(file, type, bindings);
  const fields = evaluator.members.of(owners, name).filter(isField);
  if (fields.length > 0) return fields;

  if (evaluator.members.of(owners, PROTOCOL.element).some(isInside)) {
    const declaration = { name, role: "variable", accesses: { target: value, role: "read" } } as const;
    return [{ kind: "declared", file, declaration, bindings, via: "scope" }];
  }
  // A dependency's type may be a map too, so the key is unknown if the project has a value of that name.
  return evaluator.evaluate(file, value, bindings).some(isField)
    ? NOTHING
    : evaluator.members.of(owners, name);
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
