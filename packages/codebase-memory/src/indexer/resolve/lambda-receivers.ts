// A lambda can have a receiver, whose members it names without a qualifier. If that receiver could not be traced, a
// name that was found further out may be its member instead.
import { PROTOCOL, operandsOf, type ExpressionId } from "../../facts/model.js";
import { isCall, type OccurrenceRole } from "../../facts/occurrences.js";
import type { Evaluator } from "./evaluator.js";
import { isInside } from "./values.js";
import type { SourceFile } from "./workspace.js";

/** `slight`: the name most likely means what was found. `strong`: the lambda's receiver is as likely to have it. */
export type Doubt = "slight" | "strong";

export function receiverDoubt(
  evaluator: Evaluator,
  file: SourceFile,
  target: ExpressionId,
  role: OccurrenceRole,
): Doubt | undefined {
  if (!evaluator.semantics.hasLambdaReceivers || role === "type" || role === "supertype") return undefined;
  const evaluate = (id: ExpressionId) => evaluator.evaluate(file, id, evaluator.unbound);
  let doubt: Doubt | undefined;

  for (const { choice, owner } of choicesOf(file, target)) {
    // A function or a class of the file is seldom hidden by a member.
    if (evaluate(choice).some(isInside)) return doubt && (owner === undefined ? "slight" : doubt);
    const lambda = lambdaOf(file, owner);
    if (!lambda || evaluate(lambda.receiver).some(isInside)) continue;

    if (evaluate(lambda.declared).some(isInside)) {
      // A block on a dependency's object sets that object's properties, but often calls the methods around it.
      const isLikelyOuter = isCall(role) && evaluate(lambda.receiver).length > 0;
      doubt = isLikelyOuter ? (doubt ?? "slight") : "strong";
    } else if (!evaluator.read(file, lambda.type, evaluator.unbound).some(isInside)) doubt ??= "slight";
  }
  return doubt && "slight";
}

interface Choice {
  choice: ExpressionId;
  /** The value in which the name is looked up, if it is looked up as a member. */
  owner: ExpressionId | undefined;
}

/** The places where a name is looked up, in order. In `this.name`, they are the values that `this` may be. */
function choicesOf(file: SourceFile, id: ExpressionId): Choice[] {
  const { expressions } = file.facts;
  const expression = expressions[id];
  if (expression?.[0] === "first") return operandsOf(expression).flatMap((each) => choicesOf(file, each));
  const [op, , owner = 0] =
    (expression?.[0] === "overload" ? expressions[expression[2] ?? 0] : expression) ?? [];
  if (op !== "member") return [{ choice: id, owner: undefined }];

  const owners = expressions[owner];
  const values = owners?.[0] === "first" ? operandsOf(owners) : [];
  return values.some((each) => lambdaOf(file, each))
    ? values.map((each) => ({ choice: each, owner: each }))
    : [{ choice: id, owner }];
}

/** If the expression is a lambda's receiver: the lambda's type, and the member of it that declares the receiver. */
function lambdaOf({ facts: { expressions } }: SourceFile, receiver: ExpressionId = 0) {
  const [op, , declared = 0] = expressions[receiver] ?? [];
  const [, name, type = 0] = (op === "value" && expressions[declared]) || [];
  return name === PROTOCOL.receiver ? { receiver, declared, type } : undefined;
}
