// A name that leads out of the project is not always a dependency's own: `lookUp(Cart).reset()` may call the project.
import { operandsOf, type ExpressionId } from "../../facts/model.js";
import type { Evaluator } from "./evaluator.js";
import { isForeign, isOfFramework } from "./values.js";
import type { SourceFile } from "./workspace.js";

interface Origin {
  /** The import that it comes from. The language's own names have none. */
  specifier?: string;
  /** How many more members can be taken from it and still be known as the dependency's. */
  depth: number;
}

const MAX_STEPS = 12;

/**
 * Whether an expression that leads out of the project surely names something outside it. That holds for a path from
 * a declared dependency or from the language, and for a member of a value that has one of their plain types. It does
 * not hold for what a dependency returns, or for one of its generic types.
 */
export function isSurelyExternal(evaluator: Evaluator, subject: SourceFile, target: ExpressionId): boolean {
  const depthOf = (specifier: string | undefined, of: "module" | "value"): Origin => ({
    specifier,
    depth: evaluator.semantics.dependencies?.knownDepth(specifier, of) ?? Infinity,
  });

  /** After `from tool import *`, any name may be the project's own if no manifest explains `tool`. */
  const mayComeFromUndeclared = (file: SourceFile, name: string) =>
    !evaluator.semantics.globals.has(name) &&
    (file.module.bases ?? []).some((base) => {
      const [op, specifier] = file.facts.expressions[base] ?? [];
      return op === "import" && file.undeclaredImports.has(String(specifier));
    });

  function originOf(file: SourceFile, id: ExpressionId | undefined, steps: number): Origin | undefined {
    const expression = file.facts.expressions[id ?? 0];
    if (!expression || steps > MAX_STEPS) return undefined;
    const [op, label, inner] = expression;
    const follow = (next = inner) => originOf(file, next, steps + 1);
    const values = evaluator.evaluate(file, id, evaluator.unbound);
    const [only] = values;

    if (op === "super" || op === "external") return depthOf(undefined, "value");
    if (values.length > 0 && values.every((value) => value.kind !== "external" && isForeign(value)))
      return depthOf(undefined, "value");
    if (values.length === 1 && only?.kind === "declared" && only.declaration.role === "variable")
      return originOf(only.file, only.declaration.value, steps + 1);
    if (!values.every(isForeign) || !only) return undefined;

    switch (op) {
      case "import":
        return file.undeclaredImports.has(String(label)) ? undefined : depthOf(String(label), "module");
      case "free":
        return mayComeFromUndeclared(file, String(label)) ? undefined : depthOf(undefined, "module");
      case "shared":
      case "builtin":
        return depthOf(undefined, "module");
      case "declared":
        return follow(file.declaration(Number(label)).value ?? 0);
      case "literalKey":
      case "member": {
        // A project can add to a framework's types, as with a custom manager or a query's macro.
        if (evaluator.read(file, inner, evaluator.unbound).some(isOfFramework)) return undefined;
        const owner = follow();
        return owner && owner.depth > 0 ? { ...owner, depth: owner.depth - 1 } : undefined;
      }
      case "instance":
      case "new": {
        const type = op === "instance" && expression.length > 3 ? undefined : follow();
        return type && depthOf(type.specifier, "value");
      }
      case "value":
      case "overload":
        return follow();
      case "first":
      case "union": {
        const origins = operandsOf(expression)
          .filter((each) => evaluator.evaluate(file, each, evaluator.unbound).length > 0)
          .map((each) => follow(each));
        return origins.includes(undefined) ? undefined : origins[0];
      }
      default:
        return undefined;
    }
  }

  return originOf(subject, target, 0) !== undefined;
}
