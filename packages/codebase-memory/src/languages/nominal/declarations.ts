import type { FactsBuilder, Reader, SymbolOptions } from "../../facts/builder.js";
import { PROTOCOL } from "../../facts/model.js";
import type { SymbolKind } from "../../facts/symbol-kinds.js";
import { UNKNOWN, parameterOf, self, union, type Draft, type Term } from "../../facts/terms.js";
import type { SyntaxNode } from "../../syntax/tree.js";
import { bindReceiver, typeKey } from "./names.js";

export const block: Reader = (node, build) => build.inScope("block", () => build.readInside(node));

/** Whether a declaration here is a member of the file or of a type, and not a local. */
export function declaresMembers({ container, module, body }: FactsBuilder): boolean {
  return container === module ? body === undefined : container.role === "class";
}

/** Adds a declaration to the file, the class or the block in which its name is looked up. */
export function introduce(draft: Draft, build: FactsBuilder): Draft {
  if (declaresMembers(build)) build.container.add(draft);
  else build.scope.bind(draft.name, draft);
  return draft;
}

/** `key` is the name by which the type is looked up. */
export function declareType(
  kind: SymbolKind,
  options: SymbolOptions,
  build: FactsBuilder,
  key = options.nameNode?.text ?? "",
): Draft {
  // An interface is treated as a class, because it can have static members.
  const draft = introduce(build.declare(key, "class"), build);
  if (build.container !== build.module) introduce(build.declare(typeKey(key), "alias", draft), build);
  build.publish(draft, kind, options, options.nameNode?.text ?? key);
  return draft;
}

/** Reads a type's header, which sees its type parameters, and then its body, which also sees its members. */
export function readType(draft: Draft, build: FactsBuilder, parts: { header(): void; body(): void }): Term {
  build.within(draft, () =>
    build.inScope("block", () => {
      parts.header();
      build.inScope("block", () => {
        bindReceiver(self(draft), build, draft.symbol?.name);
        parts.body();
      });
    }),
  );
  return self(draft);
}

/** Declares every type parameter before it reads any bound, because a bound may refer to the other parameters. */
export function declareTypeParameters(
  names: readonly (SyntaxNode | undefined)[],
  build: FactsBuilder,
  bound: (position: number) => readonly Term[],
): Draft[] {
  const drafts = names.map((name) => build.declare(name?.text ?? "", "typeParameter"));
  for (const name of names) build.local(name);
  for (const draft of drafts) build.scope.bind(typeKey(draft.name), draft);
  for (const [position, draft] of drafts.entries()) draft.values.push(...bound(position));
  return drafts;
}

export interface Parameter {
  name: string | undefined;
  type: Term;
  /** If the parameter takes any number of arguments, this is the array that holds them. */
  rest?: Term;
  isOptional?: boolean;
}

export interface FunctionHead {
  typeParameters?: Draft[];
  parameters: Parameter[];
  /** It is absent if the result type is inferred from the body. */
  returns?: Term;
  isExtension?: boolean;
}

/** `readBody` returns the body's value, if it is an expression. */
export function readFunction(
  draft: Draft,
  build: FactsBuilder,
  readHead: () => FunctionHead,
  readBody: (expected: Term) => Term | void,
): Draft {
  build.within(draft, () =>
    build.inScope("function", () => {
      const { typeParameters = [], parameters, returns, isExtension } = readHead();
      for (const { name, type, rest } of parameters) if (name) build.scope.bind(name, rest ?? type);

      const expected = returns ?? UNKNOWN;
      const body = build.inBody(expected, (shown) => shown.returns.push(readBody(expected) ?? UNKNOWN));
      draft.signatures.push({
        typeParameters,
        parameters: parameters.map(({ type }) => type),
        returns: returns ?? union(body.returns),
        isGeneric: typeParameters.length > 0 || draft.name === "constructor",
        takesRest: parameters.some(({ rest }) => rest),
        optional: parameters.filter(({ isOptional }) => isOptional).length,
        isExtension,
      });
    }),
  );
  return draft;
}

/** A lambda's parameter has the type that is written, or else the one that its surroundings expect. */
export function lambdaParameter(name: string, written: Term, expected: Term, position: number): Parameter {
  return { name, type: written === UNKNOWN ? parameterOf(expected, position) : written };
}

export const readReturn: Reader = (node, build) => {
  const value = build.read(node.children.at(-1), build.body?.expectedReturn);
  build.body?.returns.push(value);
};

/** Lets a lambda be used as a value of `type`. The lambda then has the signature of `method`. */
export function makeCallable(type: Draft, method: Draft, build: FactsBuilder): void {
  type.add(build.declare(PROTOCOL.call, "function")).signatures.push(...method.signatures);
}
