import type { FactsBuilder } from "../../facts/builder.js";
import type { Label } from "../../facts/model.js";
import { UNKNOWN, instance, type Draft, type Term } from "../../facts/terms.js";
import { readFunction, type FunctionHead, type Parameter } from "../nominal/declarations.js";

export const CONSTRUCTOR = "constructor";

export interface LabelledParameter extends Parameter {
  label: Label;
}

/** Like `readFunction`, and the signature also says how callers pass each parameter. */
export function readLabelledFunction(
  draft: Draft,
  build: FactsBuilder,
  readHead: () => FunctionHead & { parameters: LabelledParameter[]; isGeneric?: boolean },
  readBody: (expected: Term) => Term | void = () => {},
): Draft {
  let head: ReturnType<typeof readHead> | undefined;
  readFunction(draft, build, () => (head = readHead()), readBody);
  const signature = draft.signatures.at(-1);
  if (signature) {
    const parameters: LabelledParameter[] = head?.parameters ?? [];
    signature.labels = parameters.map(({ label }) => label);
    signature.isGeneric ||= head?.isGeneric;
  }
  return draft;
}

/** A value of a function type. */
export function functionType(parameters: Term[], returns: Term, build: FactsBuilder): Draft {
  const draft = build.declare("", "function");
  draft.signatures.push({ typeParameters: [], parameters, returns });
  return draft;
}

/** What a type's constructor returns: an instance whose type arguments are the type's own parameters. */
export function ownInstance(type: Draft): Term {
  return instance(
    type,
    type.typeParameters.map((each) => instance(each)),
  );
}

/** A variable has its written type, or else that of its value. */
export function writtenOr(written: Term, value: Term): Term {
  return written === UNKNOWN ? value : written;
}
