import type { FactsBuilder } from "../../facts/builder.js";
import { methodKey } from "../../facts/model.js";
import type { Draft, Term } from "../../facts/terms.js";
import type { SyntaxNode } from "../../syntax/tree.js";
import { acceptArgument } from "../named-arguments.js";
import { introduce, readFunction } from "../nominal/declarations.js";
import { isExported } from "./modifiers.js";
import { typeIn } from "./types.js";

/** For each class, the parameters of its primary constructor that are not properties, with their types. */
const plainParameters = new WeakMap<Draft, Map<string, Term>>();

/** Reads the primary constructor of the class that is being read. */
export function readPrimaryConstructor(node: SyntaxNode, build: FactsBuilder): void {
  const owner = build.container;
  const copy = owner.member(methodKey("copy"));
  const plain = new Map<string, Term>();
  plainParameters.set(owner, plain);

  const readParameter = (parameter: SyntaxNode) => {
    const nameNode = parameter.child("simple_identifier");
    const name = nameNode?.text ?? "";
    const type = build.read(typeIn(parameter));
    build.read(parameter.child("modifiers"));
    if (parameter.has("="))
      withConstructorParameters(owner, build, () => build.read(parameter.children.at(-1), type));

    const property = parameter.has("binding_pattern_kind")
      ? introduce(build.declare(name, "variable", type), build)
      : undefined;
    if (property)
      build.publish(property, "property", { node: parameter, nameNode, isExported: isExported(parameter) });
    else {
      plain.set(name, type);
      build.local(nameNode);
    }
    acceptArgument(owner, name, property, build);
    if (copy) acceptArgument(copy, name, property, build);
    return { name: undefined, type };
  };
  const parameters = node.children.filter(({ type }) => type === "class_parameter").map(readParameter);
  readFunction(
    introduce(build.declare("constructor", "function"), build),
    build,
    () => ({ parameters }),
    () => {},
  );
}

/** Only initialisers see these parameters. In a method, the same name means a property. */
export function withConstructorParameters<Result>(
  owner: Draft,
  build: FactsBuilder,
  read: () => Result,
): Result {
  const plain = plainParameters.get(owner);
  if (!plain?.size) return read();
  return build.inScope("block", () => {
    for (const [name, type] of plain) build.scope.bind(name, type);
    return read();
  });
}
