import type { FactsBuilder, Reader, Readers } from "../../facts/builder.js";
import {
  UNKNOWN,
  awaited,
  builtinOf,
  call,
  first,
  member,
  parameterOf,
  superOf,
  tuple,
  valueOf,
} from "../../facts/terms.js";
import type { Term } from "../../facts/terms.js";
import type { SyntaxNode } from "../../syntax/tree.js";
import { writtenOr } from "../labelled/functions.js";
import { readFunction } from "../nominal/declarations.js";
import { foreignType, thisOf } from "../nominal/names.js";
import { construction, readInvocation } from "./calls.js";
import { chained, memberCallee } from "./chains.js";
import { readBody } from "./members.js";
import { operandsIn } from "./operands.js";
import { readParameters } from "./parameters.js";
import { readBranch } from "./statements.js";
import { readTypeName, typeArguments, typeIn } from "./types.js";

const literal = (type: string): Reader =>
  chained((node, build) => build.readInside(node) ?? foreignType(type));

/** The right operand is expected to have the left one's type, as in `mode == .fast`. */
function readOperands(node: SyntaxNode, build: FactsBuilder, expected: Term = UNKNOWN): Term[] {
  const [left, ...others] = operandsIn(node).filter(({ type }) => !type.endsWith("_operator"));
  const value = valueOf(build.read(left, expected));
  return [value, ...others.map((each) => build.read(each, value))];
}

const leftOperand = chained((node, build, expected) => readOperands(node, build, expected)[0]);
const only = chained((node, build, expected) => build.read(operandsIn(node).at(-1), expected));

export const expressionReaders: Readers = {
  this: chained((_, build) => thisOf(build, "self")),
  super: chained((_, build) => superOf(thisOf(build, "self"))),
  label: (node, build) => build.local(node.first),
  string_literal: literal("String"),
  decimal_integer_literal: literal("int"),
  decimal_floating_point_literal: literal("double"),

  parenthesized_expression: only,
  unary_expression: only,
  assignable_expression: only,
  additive_expression: leftOperand,
  multiplicative_expression: leftOperand,
  assignment_expression: leftOperand,
  assignment_expression_without_cascade: leftOperand,
  equality_expression: (node, build) => void readOperands(node, build),
  if_null_expression: chained((node, build, expected) => first(...readOperands(node, build, expected))),
  await_expression: (node, build) => awaited(valueOf(build.read(operandsIn(node)[0]))),
  type_cast_expression: chained((node, build) => {
    build.read(node.first);
    return build.read(typeIn(node.child("type_cast")));
  }),
  conditional_expression: chained(readBranch),

  new_expression: chained(readCreation),
  const_object_expression: chained(readCreation),
  constructor_invocation: chained(readCreation),
  list_literal: chained((node, build) => readCollection(node, build)),
  set_or_map_literal: chained((node, build) => readCollection(node, build)),
  record_literal: chained((node, build) =>
    tuple(node.children.map((field) => valueOf(build.readAll(operandsIn(field)).at(-1) ?? UNKNOWN))),
  ),
  function_expression: chained(readClosure),

  annotation(node, build) {
    const name = node.field("name");
    if (name?.type === "identifier" && name.text !== "override")
      build.use("type", build.name(name, "both"), name);
    build.read(node.child("arguments"));
  },
  qualified(node, build) {
    const [start, ...names] = node.children;
    const outermost = start ? build.use("read", build.name(start, "both"), start) : UNKNOWN;
    return names.reduce((owner, name) => build.use("read", member(owner, name.text), name), outermost);
  },
};

/** Reads `new A()` or `const A.named()`. */
function readCreation(node: SyntaxNode, build: FactsBuilder): Term {
  const [written, name] = [typeIn(node), node.child("identifier")];
  if (!written) return UNKNOWN;
  // The grammar cannot tell `prefix.Type` from `Type.named`.
  const owner = written.previous?.type === "." ? written.previous.previous : undefined;
  const [typeName, memberName] =
    owner && !name && /^_?[A-Z]/.test(owner.text) ? [owner, written] : [written, name];
  const type = readTypeName(typeName, build);
  if (!memberName) return readInvocation(construction(type, typeName), node, build);
  build.use("read", type, typeName);
  return readInvocation(memberCallee(type, memberName, /^_?[A-Z]/.test(typeName.text), build), node, build);
}

function readCollection(node: SyntaxNode, build: FactsBuilder): Term {
  const written = typeArguments(node.child("type_arguments"), build);
  const items = build.readAll(operandsIn(node).filter(({ type }) => type !== "type_arguments"));
  if (written.length === 2 || node.has("pair")) return builtinOf("Map", ...written);
  const types = written.length > 0 ? written : items.length === 1 ? items : [];
  return builtinOf("List", ...types);
}

function readClosure(node: SyntaxNode, build: FactsBuilder, expected: Term): Term {
  const readHead = () => ({
    parameters: readParameters(node, build).map((each, at) => {
      // Flutter passes a context to many builders, and they all give it this name.
      const usual = each.name === "context" ? foreignType("BuildContext") : UNKNOWN;
      return { ...each, type: writtenOr(each.type, first(parameterOf(expected, at), usual)) };
    }),
  });
  return readFunction(build.declare("", "function"), build, readHead, () =>
    readBody(node.field("body"), call(expected), build),
  );
}
