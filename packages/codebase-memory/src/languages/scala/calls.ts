import type { FactsBuilder, Readers } from "../../facts/builder.js";
import { methodKey } from "../../facts/model.js";
import { UNKNOWN, first, instance, member, tuple, union, valueOf, type Term } from "../../facts/terms.js";
import type { SyntaxNode } from "../../syntax/tree.js";
import { readLabels, type Callee } from "../labelled/callee.js";
import { extensionCall, property } from "../labelled/extensions.js";
import { CONSTRUCTOR } from "../labelled/functions.js";
import { isCapitalized } from "../labelled/symbols.js";
import { method, namesake, readCall, unqualified, value, type Reading } from "../nominal/calls.js";
import { foreignType, local, thisOf, typeKey } from "../nominal/names.js";
import { childrenOf } from "../outline/select.js";
import { inPackage, previewOf, readCases, readValue } from "./expressions.js";
import { MATCH } from "./grammar-gaps.js";
import { CASE_APPLY, lookUp } from "./names.js";
import { readTypeParts } from "./types.js";

export const callReaders: Readers = {
  call_expression(node, build, expected) {
    const [called, list] = [node.field("function"), node.field("arguments")];
    if (isMatch(called)) {
      const cases = list?.type === "colon_argument" ? list.first : list;
      return readCases(cases, valueOf(build.read(called?.first)), expected, build);
    }
    if (list?.has("using")) return build.readAll(node.children)[0];
    return readInvocation(readCallee(called, build), list, build);
  },

  generic_function(node, build) {
    const called = node.field("function");
    const result = build.read(called);
    const [type] = build.readAll(node.field("type_arguments")?.children);
    return type && /\b(asInstanceOf|implicitly|summon|wire)$/.test(called?.text ?? "") ? type : result;
  },

  infix_expression(node, build) {
    const [left, name, right] = [node.field("left"), node.field("operator"), node.field("right")];
    const receiver = valueOf(build.read(left));
    // The grammar reads `new A(b) with C { … }` as an operation.
    if (name?.text === "with") return readMixin(right, build) ?? receiver;
    if (name?.type === "identifier")
      return readInvocation({ readings: onReceiver(receiver, name, build), at: name }, right, build);

    const other = valueOf(readValue(right, UNKNOWN, build));
    const operator = name?.text ?? "";
    if (operator === "->") return tuple([receiver, other]);
    if (/^([=!<>]=|[<>]|&&|\|\|)$/.test(operator)) return foreignType("Boolean");
    if (/^(::+|\+:)$/.test(operator)) return other;
    return /^(\+\+|:\+)$/.test(operator) ? receiver : UNKNOWN;
  },
};

/** Whether a repair has made a call of `value.match`. */
function isMatch(called: SyntaxNode | undefined): boolean {
  const name = called?.field("field");
  return (
    name?.text.startsWith(MATCH) === true &&
    /^match\b/.test(name.tree.source.slice(name.start, name.start + 6))
  );
}

function readMixin(node: SyntaxNode | undefined, build: FactsBuilder): undefined {
  const name = node?.field("function") ?? node;
  if (name?.type === "identifier") build.use("type", lookUp(name, typeKey(name.text), build), name);
  else build.read(name);
  build.read(node?.field("arguments"));
}

/** Reads the construction of `written` with the lists of arguments that `holder` has. */
export function readCreation(
  written: SyntaxNode,
  holder: SyntaxNode,
  role: "call" | "supertype",
  build: FactsBuilder,
): Term {
  const { name, type, args } = readTypeParts(written, build);
  const [list, ...later] = childrenOf(holder, "arguments");
  if (name && role === "supertype") build.use(role, type, name);
  const readings = [{ ...namesake(valueOf(member(type, CONSTRUCTOR))), constructs: type }];
  const result = readInvocation({ readings, at: name, type, typeArguments: args }, list, build);
  for (const each of later) readInvocation({ readings: [] }, each, build);
  return role === "supertype" ? instance(type, args) : result;
}

function readInvocation(callee: Callee, list: SyntaxNode | undefined, build: FactsBuilder): Term {
  const { readings, at, typeArguments } = callee;
  const written = !list ? [] : /^(arguments|tuple_expression)$/.test(list.type) ? list.children : [list];
  const names = written.map((each) =>
    each.type === "assignment_expression" && each.first?.type === "identifier" ? each.first : undefined,
  );
  readLabels(callee, names, build);
  const args = written.map((each, position) => (names[position] ? each.field("right") : each));
  const labels = names.map((name) => name?.text ?? "");
  const previews = args.map((each) => previewOf(each, build));
  const readArgument = (argument: SyntaxNode, expected: Term) => readValue(argument, expected, build);
  return readCall(readings, { at, args, labels, typeArguments, readArgument, previews }, build);
}

function readCallee(node: SyntaxNode | undefined, build: FactsBuilder): Callee {
  if (node?.type === "generic_function")
    return {
      ...readCallee(node.field("function"), build),
      typeArguments: build.readAll(node.field("type_arguments")?.children),
    };
  if (node?.type === "identifier") return readBareName(node, build);
  const name = node?.type === "field_expression" ? node.field("field") : undefined;
  if (!node || !name) return { readings: [namesake(valueOf(build.read(node)))] };

  const receiver = build.read(node.field("value"));
  const readings = onReceiver(receiver, name, build);
  const find = (key: string) => first(member(receiver, key), inPackage(node, key, build));
  if (isCapitalized(name.text)) return withApplication(readings, name, find);
  const type = name.text === "copy" ? member(receiver, methodKey("copy")) : undefined;
  return { readings: [...readings, value(property(receiver, name.text, build))], at: name, type };
}

function onReceiver(receiver: Term, { text }: SyntaxNode, build: FactsBuilder): Reading[] {
  return [method(receiver, text), extensionCall(receiver, text, build)];
}

function readBareName(name: SyntaxNode, build: FactsBuilder): Callee {
  const { text } = name;
  if (text === "this") return { readings: [namesake(member(thisOf(build, "self"), CONSTRUCTOR))], at: name };
  const own = local(methodKey(text), build);
  if (own) return { readings: [value(own)], at: name };
  const held = local(text, build);
  if (held && !(held.op === "declared" && held.symbol)) {
    build.local(name);
    return { readings: [value(held)] };
  }
  const readings = unqualified(name, build);
  if (isCapitalized(text)) return withApplication(readings, name, (key) => lookUp(name, key, build));
  const type = text === "copy" ? member(thisOf(build, "self"), methodKey(text)) : undefined;
  return { readings: [...readings, value(lookUp(name, text, build))], at: name, type };
}

/** `Name(…)` calls the `apply` of an object, of which a case class adds one, or else a constructor. */
function withApplication(methods: readonly Reading[], at: SyntaxNode, find: (key: string) => Term): Callee {
  const [object, type] = [find(at.text), find(typeKey(at.text))];
  const readings = [
    ...methods,
    namesake(union([member(object, methodKey("apply")), member(type, CASE_APPLY)])),
    namesake(valueOf(member(type, CONSTRUCTOR))),
    // The `apply` is inherited from a dependency, and usually makes a value of the type of the same name.
    { ...value(object), result: instance(type) },
  ];
  return { readings, at, type };
}
