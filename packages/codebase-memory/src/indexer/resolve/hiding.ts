// A dependency's class is not read. If it is searched before the class in which a method was found, it may have a
// method of the same name, and then the one that was found is only a guess.
import { operandsOf, type Declaration, type ExpressionId } from "../../facts/model.js";
import type { Evaluator } from "./evaluator.js";
import { isForeign, type Bindings, type Values } from "./values.js";
import type { SourceFile } from "./workspace.js";

/** The values of a declaration's bases. Each that is outside the project gets the name by which it is written. */
export function basesOf(
  evaluator: Evaluator,
  file: SourceFile,
  { bases = [] }: Declaration,
  bindings: Bindings,
): Values {
  return bases.flatMap((base) => {
    const values = evaluator.read(file, base, bindings);
    if (!evaluator.semantics.mayHaveMethod) return values;
    return values.map((value) =>
      value.kind === "external" ? { ...value, baseName: nameOf(file, base) } : value,
    );
  });
}

/** Whether one of these ancestors is outside the project and may have the method `key`. */
export function mayHide({ semantics }: Evaluator, ancestors: Values, key: string): boolean {
  return ancestors.some((ancestor) => {
    if (!isForeign(ancestor)) return false;
    const type =
      "declaration" in ancestor ? ancestor.declaration.name : "baseName" in ancestor && ancestor.baseName;
    return semantics.mayHaveMethod?.(type || "", key.replace(/\(\)$/, "")) ?? false;
  });
}

/** Whether the call `found`, of an outer class's method, may instead mean one that an inner class inherits. */
export function mayBeInherited(
  evaluator: Evaluator,
  file: SourceFile,
  earlier: readonly ExpressionId[],
  found: ExpressionId,
  bindings: Bindings,
): boolean {
  if (!evaluator.semantics.mayHaveMethod || !callOnSelf(file, found)) return false;
  return earlier.some((id) => {
    const call = callOnSelf(file, id);
    if (!call) return false;
    const owners = evaluator.read(file, call.owner, bindings);
    const ancestors = owners.flatMap((owner) =>
      "declaration" in owner ? evaluator.members.lineage(owner) : [],
    );
    return mayHide(evaluator, ancestors, call.key);
  });
}

export function asGuesses(values: Values): Values {
  return values.map((value) =>
    value.kind === "declared" && value.declaration.role === "function" && !value.declaration.isGetter
      ? { ...value, isGuess: true }
      : value,
  );
}

function callOnSelf({ facts: { expressions } }: SourceFile, id: ExpressionId) {
  const [op, , callee = 0] = expressions[id] ?? [];
  const [calleeOp, key, owner = 0] = op === "overload" ? (expressions[callee] ?? []) : [];
  return calleeOp === "member" && expressions[owner]?.[0] === "self"
    ? { owner, key: String(key) }
    : undefined;
}

/** The last part of the name that an expression for a type is made from. */
function nameOf(file: SourceFile, id: ExpressionId | undefined): string {
  const expression = id ? file.facts.expressions[id] : undefined;
  if (!expression) return "";
  const [op, label] = expression;
  if (op === "declared") return file.declaration(Number(label)).name;
  if (typeof label === "string") return /\w*(?=(<\d+>)?$)/.exec(label)?.[0] ?? "";
  return nameOf(file, operandsOf(expression)[0]);
}
