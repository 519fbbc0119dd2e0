import type { FactsBuilder, Readers } from "../../facts/builder.js";
import { UNKNOWN, builtinOf, tuple, type Draft, type Term } from "../../facts/terms.js";
import type { SyntaxNode } from "../../syntax/tree.js";
import { bindFrom, introduce, isExported } from "./naming.js";

export const functionReaders: Readers = {
  function_declaration(node, build) {
    const nameNode = node.field("name");
    const draft = build.declare(nameNode?.text ?? "", "function");
    // A package may have many functions named `init` or `_`, and no code can call them.
    if (draft.name !== "init" && draft.name !== "_") introduce(draft, build);
    if (draft.name === "main" && build.packageName === "main") build.isEntryPoint = build.platforms !== 0;
    build.publish(draft, "function", {
      node,
      nameNode,
      body: node.field("body"),
      isExported: isExported(draft.name),
    });
    readFunction(node, draft, build);
  },

  method_declaration(node, build) {
    const nameNode = node.field("name");
    const name = nameNode?.text ?? "";
    const receiver = receiverType(node);
    const typeName = (receiver?.field("type") ?? receiver)?.text ?? "";

    // The receiver's type may be in another file, so the method is stored at the top level of this file.
    const draft = build.module.add(build.declare(`${typeName}.${name}`, "function"));
    const options = {
      node,
      nameNode,
      body: node.field("body"),
      qualifier: typeName,
      isExported: isExported(name),
    };
    build.publish(draft, "method", options, name);

    build.inScope("block", () => {
      // `func (s *Set[E])` gives the type's parameters names of its own.
      for (const [position, { text }] of receiver?.field("type_arguments")?.children.entries() ?? []) {
        const parameter = build.within(draft, () => build.declare(text, "typeParameter"));
        parameter.position = position;
        build.scope.bind(text, parameter, "both");
      }
      readFunction(node, draft, build);
    });
  },

  func_literal: (node, build) => readFunction(node, build.declare("", "function"), build),
  function_type: (node, build) => readFunction(node, build.declare("", "function"), build),
};

/** Reads `name := func() {…}` inside a function as a symbol. Returns whether the statement has that form. */
export function readNamedFunction(
  statement: SyntaxNode,
  [nameNode, other]: readonly SyntaxNode[],
  values: SyntaxNode | undefined,
  build: FactsBuilder,
): boolean {
  const literal = values?.first;
  if (!nameNode || other || literal?.type !== "func_literal" || nameNode.text === "_") return false;

  const draft = build.declare(nameNode.text, "function");
  build.publishClosure(draft, { node: statement, nameNode, body: literal.field("body") });
  readFunction(literal, draft, build);
  bindFrom(statement.end, draft.name, draft, build);
  return true;
}

function receiverType(method: SyntaxNode): SyntaxNode | undefined {
  let type = method.field("receiver")?.first?.field("type");
  while (type?.type === "pointer_type" || type?.type === "parenthesized_type") type = type.first;
  return type;
}

export function readFunction(node: SyntaxNode, draft: Draft, build: FactsBuilder): Draft {
  build.within(draft, () =>
    build.inScope("function", () => {
      const typeParameters = readTypeParameters(node, build);
      const result = node.field("result");
      const named: [name: string, type: Term][] = [];

      readParameters(node.field("receiver"), named, build);
      const parameters = readParameters(node.field("parameters"), named, build);
      const results =
        result?.type === "parameter_list" ? readParameters(result, named, build) : [build.read(result)];
      const isGeneric = typeParameters.length > 0;
      draft.signatures.push({
        typeParameters,
        // Go code writes out the types of every callback, so parameter types are needed only to infer type arguments.
        parameters: isGeneric ? parameters : [],
        returns: results.length > 1 ? tuple(results) : (results[0] ?? UNKNOWN),
        isGeneric,
      });

      // The parameters are bound last, because one may have the name of a package that a later parameter's type uses.
      const body = node.field("body");
      if (!body) return;
      build.inScope("function", () => {
        for (const [name, type] of named) build.scope.bind(name, type);
        build.inBody(UNKNOWN, () => build.readInside(body));
      });
    }),
  );
  return draft;
}

function readParameters(list: SyntaxNode | undefined, named: [string, Term][], build: FactsBuilder): Term[] {
  const types: Term[] = [];
  for (const parameter of list?.children ?? []) {
    const type = build.read(parameter.field("type"));
    const held = parameter.type === "variadic_parameter_declaration" ? builtinOf("_slice_", type) : type;
    const names = parameter.fields("name");
    for (const name of names) {
      build.local(name);
      named.push([name.text, held]);
    }
    for (let count = Math.max(1, names.length); count > 0; count--) types.push(type);
  }
  return types;
}

export function readTypeParameters(node: SyntaxNode, build: FactsBuilder): Draft[] {
  return (node.field("type_parameters")?.children ?? []).flatMap((declaration) => {
    const constraint = build.read(declaration.field("type"));
    return declaration.fields("name").map((name) => {
      const draft = build.declare(name.text, "typeParameter", constraint);
      build.local(name);
      build.scope.bind(draft.name, draft, "both");
      return draft;
    });
  });
}
