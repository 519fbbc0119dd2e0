import type { FactsBuilder, Reader, Readers } from "../../facts/builder.js";
import { methodKey, type Label } from "../../facts/model.js";
import {
  UNKNOWN,
  call,
  elementOf,
  first,
  item,
  member,
  parameterOf,
  superOf,
  tuple,
  valueOf,
} from "../../facts/terms.js";
import type { Term } from "../../facts/terms.js";
import type { SyntaxNode } from "../../syntax/tree.js";
import { property } from "../labelled/extensions.js";
import { functionType, readLabelledFunction, writtenOr } from "../labelled/functions.js";
import { isCapitalized } from "../labelled/symbols.js";
import { readFunction } from "../nominal/declarations.js";
import { foreignType, local, nonLocal, readName, thisOf, typeKey } from "../nominal/names.js";
import { inPath, lookUp, pathOf } from "./names.js";
import { readPattern } from "./patterns.js";

const literal =
  (type: string): Reader =>
  () =>
    foreignType(type);

const block: Reader = (node, build, expected) =>
  build.inScope("block", () => readStatements(node.children, expected, build));

/** A block of cases without a `match` is a function. */
const cases: Reader = (node, build, expected) =>
  readLambda([], expected, build, (result) =>
    readCases(node, parameterOf(expected, 0), result, build, expected),
  );

export const expressionReaders: Readers = {
  identifier: readIdentifier,
  wildcard: (node, build) => local(placeholderName(node), build),
  field_expression: readField,
  string: literal("String"),
  integer_literal: literal("Int"),
  floating_point_literal: literal("Double"),
  boolean_literal: literal("Boolean"),
  interpolated_string_expression(node, build) {
    build.readInside(node.child("interpolated_string"));
    return /^(s|f|raw)"/.test(node.text) ? foreignType("String") : UNKNOWN;
  },
  annotation: (node, build) => void build.readAll(node.children),

  block,
  indented_block: block,
  parenthesized_expression: (node, build, expected) => readValue(node.first, expected, build),
  ascription_expression: (node, build) => build.readAll(node.children).at(-1),
  tuple_expression: (node, build) => tuple(build.readAll(node.children).map(valueOf)),
  try_expression: (node, build) => build.readAll(node.children)[0],
  if_expression(node, build, expected) {
    build.readAll(node.fields("condition"));
    return first(
      ...["consequence", "alternative"].map((role) => valueOf(build.read(node.field(role), expected))),
    );
  },
  assignment_expression(node, build) {
    readValue(node.field("right"), build.read(node.field("left")), build);
  },

  case_block: cases,
  indented_cases: cases,
  match_expression: (node, build, expected) =>
    readCases(node.field("body"), valueOf(build.read(node.field("value"))), expected, build),
  lambda_expression: readArrow,
  colon_argument: (node, build, expected) =>
    node.has("=>") ? readArrow(node, build, expected) : readStatements(node.children, expected, build),

  for_expression: (node, build) =>
    build.inScope("block", () => {
      const [source = UNKNOWN] = (node.child("enumerators")?.children ?? []).map((each) =>
        readEnumerator(each, build),
      );
      const result = valueOf(build.read(node.children.at(-1)));
      return call(member(source, methodKey("map")), [functionType([UNKNOWN], result, build)]);
    }),
};

function readStatements(nodes: readonly SyntaxNode[], expected: Term, build: FactsBuilder): Term {
  build.readAll(nodes.slice(0, -1));
  return readValue(nodes.at(-1), expected, build);
}

const placeholderName = ({ start }: SyntaxNode) => `_ ${start}`;

/** The underscores that make a function of an expression. One inside an argument belongs to that argument. */
function placeholdersIn(node: SyntaxNode): SyntaxNode[] {
  if (node.type === "wildcard") return [node];
  if (node.type === "arguments") return node.children.filter(({ type }) => type === "wildcard");
  const isTransparent = /^((field|call|infix|prefix|instance)_expression|generic_function)$/.test(node.type);
  return isTransparent ? node.children.flatMap(placeholdersIn) : [];
}

/** Reads an expression in a place where underscores in it make it a function. */
export function readValue(node: SyntaxNode | undefined, expected: Term, build: FactsBuilder): Term {
  const placeholders = node && node.type !== "wildcard" ? placeholdersIn(node) : [];
  if (placeholders.length === 0) return build.read(node, expected);
  const parameters = placeholders.map((each) => ({ name: placeholderName(each), written: UNKNOWN }));
  return readLambda(parameters, expected, build, (result) => build.read(node, result));
}

function readLambda(
  written: readonly { name: string | undefined; written: Term }[],
  expected: Term,
  build: FactsBuilder,
  readBody: (expected: Term) => Term,
): Term {
  const parameters = written.map(({ name, written: type }, at) => ({
    name,
    type: writtenOr(type, parameterAt(expected, at)),
    label: POSITIONAL,
  }));
  // A block of cases can stand for a function with any number of parameters.
  const read = written.length > 0 ? readLabelledFunction : readFunction;
  return read(
    build.declare("", "function"),
    build,
    () => ({ parameters }),
    () => valueOf(readBody(call(expected))),
  );
}

const POSITIONAL: Label = { isPositional: true };

/** For a lambda, a function with as many parameters. That chooses the overload which gives them their types. */
export function previewOf(node: SyntaxNode | undefined, build: FactsBuilder): Term {
  if (node?.type === "block" && node.children.length === 1) return previewOf(node.first, build);
  if (!node?.has("=>") || !/^(lambda_expression|colon_argument)$/.test(node.type)) return UNKNOWN;
  const count = node.first?.type === "bindings" ? node.first.children.length : 1;
  const parameters = Array.from({ length: count }, () => ({
    name: undefined,
    type: UNKNOWN,
    label: POSITIONAL,
  }));
  return readLabelledFunction(build.declare("", "function"), build, () => ({ parameters }));
}

/** Several parameters can also take one tuple apart. */
function parameterAt(expected: Term, at: number): Term {
  return first(parameterOf(expected, at), at > 0 ? item(parameterOf(expected, 0), at) : UNKNOWN);
}

function readArrow(node: SyntaxNode, build: FactsBuilder, expected: Term): Term {
  const arrow = (node.child("=>") ?? node.child("?=>"))?.start ?? 0;
  const head = node.children.filter(({ start }) => start < arrow);
  const bindings = head[0]?.type === "bindings" ? head[0].children : head.slice(0, 1);
  const parameters = bindings.map((each) => {
    const name = each.field("name") ?? each;
    build.local(name);
    return { name: name.text, written: build.read(each.type === "binding" ? each.field("type") : head[1]) };
  });
  return readLambda(parameters, expected, build, (result) =>
    readStatements(node.children.slice(head.length), result, build),
  );
}

/** With `callback`, the cases are a function of that type, whose several parameters a tuple can stand for. */
export function readCases(
  node: SyntaxNode | undefined,
  subject: Term,
  expected: Term,
  build: FactsBuilder,
  callback?: Term,
): Term {
  const values = (node?.children ?? []).map((clause) =>
    build.inScope("block", () => {
      const [pattern, ...rest] = clause.children;
      if (callback && pattern?.type === "tuple_pattern" && pattern.children.length > 1)
        for (const [at, part] of pattern.children.entries())
          readPattern(part, at === 0 ? item(subject, 0) : parameterAt(callback, at), build);
      else readPattern(pattern, subject, build);
      return valueOf(readStatements(rest, expected, build));
    }),
  );
  return first(...values);
}

/** Returns the value that a generator takes its elements from. */
function readEnumerator(node: SyntaxNode, build: FactsBuilder): Term {
  const [pattern, value, ...guards] = node.children;
  if (pattern?.type === "guard") return build.readInside(node) ?? UNKNOWN;
  const source = valueOf(build.read(value));
  readPattern(pattern, node.has("=") ? source : valueOf(elementOf(source)), build);
  build.readAll(guards);
  return source;
}

function readIdentifier(node: SyntaxNode, build: FactsBuilder): Term {
  const { text } = node;
  if (text === "this") return thisOf(build, "self");
  if (text === "super") return superOf(thisOf(build, "self"));
  if (local(text, build)) return readName(node, build);
  const held = nonLocal(node, build);
  if (isCapitalized(text)) return build.use("read", first(held, lookUp(node, typeKey(text), build)), node);
  const method = lookUp(node, methodKey(text), build);
  return build.use("read", first(held, method), node);
}

/** What `a.b.Name` means if `a.b` is a package. */
export function inPackage(node: SyntaxNode, key: string, build: FactsBuilder): Term {
  const path = isCapitalized(node.field("field")?.text ?? "") ? pathOf(node) : [];
  const [qualifier, name] = [path.slice(0, -1), path.at(-1)];
  return name && !qualifier.some(({ text }) => isCapitalized(text) || text === "this")
    ? inPath(qualifier, name.text, build)(key)
    : UNKNOWN;
}

function readField(node: SyntaxNode, build: FactsBuilder): Term {
  const [value, name] = [node.field("value"), node.field("field")];
  if (name?.text === "this") return thisOf(build, value?.text);
  const owner = build.read(value);
  if (!name) return UNKNOWN;
  const { text } = name;
  if (/^_\d$/.test(text)) return item(owner, Number(text.slice(1)) - 1);
  const found = property(owner, text, build);
  if (isCapitalized(text)) {
    const others = [
      member(owner, typeKey(text)),
      ...[text, typeKey(text)].map((key) => inPackage(node, key, build)),
    ];
    return build.use("read", first(found, ...others), name);
  }
  return build.use("read", first(found, member(owner, methodKey(text))), name);
}
