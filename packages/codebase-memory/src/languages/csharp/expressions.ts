import type { FactsBuilder, Reader, Readers } from "../../facts/builder.js";
import { PROTOCOL, methodKey } from "../../facts/model.js";
import {
  UNKNOWN,
  awaited,
  classOf,
  first,
  member,
  superOf,
  tuple,
  type Draft,
  type Term,
} from "../../facts/terms.js";
import type { SyntaxNode } from "../../syntax/tree.js";
import {
  extension,
  method,
  readCall,
  readConstruction,
  unqualified,
  value,
  type Reading,
} from "../nominal/calls.js";
import { lambdaParameter, readFunction } from "../nominal/declarations.js";
import { extensionKey, foreignType, local, nonLocal, thisOf } from "../nominal/names.js";
import { operation } from "../nominal/operators.js";
import { MAX_QUOTED_NAME, isSecret, useIfFound } from "../quoted-names.js";
import { argumentsOf, readInitializer } from "./initializers.js";
import { isNamedAfterItsType } from "./members.js";
import { arrayOf, inNamespace, keyOf, readTypeName, readWrittenType, typeArguments } from "./types.js";

const QUOTED_TYPE = /^"([A-Z]\w*(?:\.[A-Z]\w*)*)\.([A-Z]\w*)(?:,.*)?"$/;

const literal =
  (type: string): Reader =>
  (node, build) =>
    build.readInside(node) ?? foreignType(type);
const last: Reader = (node, build, expected) => build.read(node.children.at(-1), expected);

const lambda: Reader = (node, build, expected) =>
  readLambda(node, build.declare("", "function"), expected, build);

export function readLambda(node: SyntaxNode, draft: Draft, expected: Term, build: FactsBuilder): Draft {
  const list = node.field("parameters");
  const readHead = () => ({
    parameters: (list?.type === "implicit_parameter" ? [list] : (list?.children ?? [])).map(
      (each, position) => {
        const name = each.field("name") ?? each;
        build.local(name);
        return lambdaParameter(name.text, readWrittenType(each.field("type"), build), expected, position);
      },
    ),
  });
  return readFunction(draft, build, readHead, () => build.read(node.children.at(-1)));
}

export const expressionReaders: Readers = {
  this: (_, build) => thisOf(build),
  identifier: readBareName,
  generic_name: readBareName,
  member_access_expression: readAccess,
  conditional_access_expression: readAccess,
  lambda_expression: lambda,
  anonymous_method_expression: lambda,

  string_literal: readQuotedType,
  verbatim_string_literal: literal("string"),
  interpolated_string_expression: literal("string"),
  character_literal: literal("char"),
  integer_literal: literal("int"),
  real_literal: literal("double"),
  boolean_literal: literal("bool"),
  predefined_type: (node) => foreignType(node.text),
  argument: last,
  parenthesized_expression: last,
  arrow_expression_clause: last,
  postfix_unary_expression: last,
  prefix_unary_expression: last,
  binary_expression: operation,
  await_expression: (node, build) => awaited(build.read(node.first)),
  tuple_expression: (node, build) => tuple(build.readAll(node.children)),
  element_access_expression: (node, build) => member(readOwner(node, build), PROTOCOL.item),
  implicit_array_creation_expression: (node, build) =>
    arrayOf(build.readAll(node.first?.children)[0] ?? UNKNOWN),

  default_expression: (node, build) => readWrittenType(node.field("type"), build),
  typeof_expression(node, build) {
    readWrittenType(node.field("type"), build);
    return foreignType("Type");
  },
  array_creation_expression(node, build) {
    build.read(node.child("initializer_expression"));
    build.read(node.field("type")?.field("rank"));
    return readWrittenType(node.field("type"), build);
  },
  cast_expression(node, build) {
    build.read(node.field("value"));
    return readWrittenType(node.field("type"), build);
  },
  as_expression(node, build) {
    build.read(node.field("left"));
    return readWrittenType(node.field("right"), build);
  },
  conditional_expression(node, build, expected) {
    build.read(node.field("condition"));
    return first(
      build.read(node.field("consequence"), expected),
      build.read(node.field("alternative"), expected),
    );
  },
  assignment_expression(node, build) {
    const target = build.read(node.field("left"));
    build.read(node.field("right"), target);
    return target;
  },

  invocation_expression(node, build) {
    const callee = node.field("function");
    const args = argumentsOf(node.field("arguments"), build);
    if (!callee) return UNKNOWN;
    const name = calledName(callee);
    if (!name) return readCall([value(build.read(callee))], { args }, build);

    const at = name.first ?? name;
    const held = name === callee ? local(at.text, build) : undefined;
    if (isNamedLambda(held, at)) return readCall([value(held)], { at, args }, build);
    if (held) return readCall([value(readBareName(at, build))], { args }, build);
    const readings =
      name === callee ? bareReadings(at, build) : onReceiver(readOwner(callee, build), at, build);
    return readCall(readings, { at, args, typeArguments: typeArguments(name, build) }, build);
  },

  object_creation_expression(node, build) {
    const type = node.field("type");
    if (!type) return UNKNOWN;
    const named = readTypeName(type, build);
    const args = argumentsOf(node.field("arguments"), build, named);
    const made = readConstruction(
      named,
      { at: type, args, typeArguments: typeArguments(type, build) },
      build,
    );
    return readInitializer(node.child("initializer_expression"), made, build);
  },

  implicit_object_creation_expression(node, build, expected) {
    const type = classOf(expected);
    readConstruction(type, { at: node, args: argumentsOf(node.child("argument_list"), build, type) }, build);
    return readInitializer(node.child("initializer_expression"), expected, build);
  },
};

/** Reads a string, which may name a type with its namespace and its assembly, as `Type.GetType` takes it. */
function readQuotedType(node: SyntaxNode, build: FactsBuilder): Term {
  const [, namespace, name] = (node.end - node.start < MAX_QUOTED_NAME && QUOTED_TYPE.exec(node.text)) || [];
  if (namespace && name && !isSecret(node)) {
    const type = member(build.import(namespace, node, { isTentative: true }), name);
    useIfFound("read", type, node.start + namespace.length + 2, build);
  }
  return foreignType("string");
}

function calledName(callee: SyntaxNode): SyntaxNode | undefined {
  if (callee.type === "identifier" || callee.type === "generic_name") return callee;
  return (callee.child("member_binding_expression") ?? callee).field("name");
}

function bareReadings(name: SyntaxNode, build: FactsBuilder): Reading[] {
  const localFunction = local(methodKey(name.text), build);
  return localFunction ? [value(localFunction)] : [...unqualified(name, build), value(nonLocal(name, build))];
}

function onReceiver(receiver: Term, name: SyntaxNode, build: FactsBuilder): Reading[] {
  const extensions = build.name(name, "both", extensionKey(name.text));
  return [method(receiver, name.text), extension(extensions, receiver), value(member(receiver, name.text))];
}

function isNamedLambda(held: Term | undefined, name: SyntaxNode): held is Draft {
  return held?.op === "declared" && held.role === "function" && held.symbol?.name === name.text;
}

/** A name that is not called may still be a method, passed as a delegate. */
function readBareName(node: SyntaxNode, build: FactsBuilder): Term {
  const key = keyOf(node);
  const held = local(key, build);
  if (isNamedLambda(held, node)) return build.use("read", held, node);
  if (held) {
    build.local(node);
    return held;
  }
  const asMethod = methodKey((node.first ?? node).text);
  const named = local(asMethod, build) ?? first(nonLocal(node, build, key), nonLocal(node, build, asMethod));
  // Only the member after the dot tells whether `Color.Red` starts with the property or with its type.
  const isAmbiguous = node.next?.type === "." && isNamedAfterItsType(node);
  build.use("read", isAmbiguous ? member(UNKNOWN, key) : named, node);
  return named;
}

/** Reads the expression before the dot or the bracket. The grammar has no named node for `base`. */
function readOwner(access: SyntaxNode, build: FactsBuilder): Term {
  build.read(access.field("subscript"));
  const owner = access.field("expression") ?? access.field("condition");
  return owner?.type === "base" ? superOf(thisOf(build)) : build.read(owner);
}

function readAccess(node: SyntaxNode, build: FactsBuilder): Term {
  const owner = readOwner(node, build);
  const name = calledName(node);
  if (!name)
    return build.readInside(node.child("element_binding_expression")) ?? member(owner, PROTOCOL.item);

  // Only a name that is itself followed by a dot can be a type with its namespace.
  const qualifier = node.field("expression");
  const mayBeType = node.role === "expression" && /^[A-Z]/.test(qualifier?.text ?? "");
  const asType = mayBeType ? inNamespace(qualifier, name, build) : UNKNOWN;
  return build.use(
    "read",
    first(member(owner, keyOf(name)), member(owner, methodKey((name.first ?? name).text)), asType),
    name,
  );
}
