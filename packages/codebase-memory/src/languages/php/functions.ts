import type { FactsBuilder, Reader, Readers } from "../../facts/builder.js";
import { PROTOCOL, methodKey } from "../../facts/model.js";
import {
  UNKNOWN,
  call,
  first,
  instance,
  member,
  parameterOf,
  superOf,
  tuple,
  union,
} from "../../facts/terms.js";
import type { Draft, Term } from "../../facts/terms.js";
import type { SyntaxNode } from "../../syntax/tree.js";
import { withOwnVariables } from "../dynamic/variables.js";
import { acceptArgument } from "../named-arguments.js";
import { declareTemplates, documentedType, tagsAbove, variableTypes, type Tag } from "./docblocks.js";
import { addLaravelMembers, isFrameworkType } from "./laravel.js";
import { publish, publishProperty, setType, variableNameOf } from "./members.js";
import { classNamed, contextOf, inNamespace, sharedName, standInName, thisOf, withContext } from "./names.js";
import { closureIn, markLocal, useVariable } from "./variables.js";

/** A framework's declarations write these as methods. */
const PROTOCOL_MEMBERS = new Set<string>([PROTOCOL.element, PROTOCOL.item, PROTOCOL.forward]);

const anyOf: Reader = (node, build) => union(build.readAll(node.children).filter((each) => each !== UNKNOWN));

/** A type is read as a value of that type. */
const typeReaders: Readers = {
  named_type(node, build) {
    const type = classNamed(node.text, build);
    if (/^static$/i.test(node.text)) return thisOf(build);
    return instance(/^self$/i.test(node.text) ? type : build.use("type", type, node));
  },
  optional_type: anyOf,
  union_type: anyOf,
  intersection_type: anyOf,
  disjunctive_normal_form_type: anyOf,
  type_list: anyOf,
};

export const functionReaders: Readers = {
  ...typeReaders,

  function_definition(node, build) {
    const nameNode = node.field("name");
    const key = sharedName("function", inNamespace(nameNode?.text ?? "", build));
    const around = node.parent?.type === "program" ? node.parent : node.parent?.parent;
    const isConditional = around?.type !== "program" && around?.type !== "namespace_definition";
    const isStandIn = isConditional || !node.field("body")?.first;
    const draft = build.share(build.declare(isStandIn ? standInName(key) : key, "function"));
    publish(draft, "function", { node, nameNode, body: node.field("body"), qualifier: "" }, build);
    withContext(build, { type: undefined }, () =>
      withOwnVariables(build, () => readFunction(draft, node, build)),
    );
  },

  method_declaration(node, build) {
    const nameNode = node.field("name");
    const owner = contextOf(build).type?.draft;
    const name = nameNode?.text ?? "";
    const draft = build.declare(PROTOCOL_MEMBERS.has(name) ? name : methodKey(name), "function");
    draft.isGetter = PROTOCOL_MEMBERS.has(name);
    owner?.add(draft);
    publish(draft, "method", { node, nameNode, body: node.field("body") }, build);
    // An override with no types of its own returns what its parent's docblock says.
    const inherited = owner ? call(member(superOf(instance(owner)), draft.name)) : UNKNOWN;
    withOwnVariables(build, () => readFunction(draft, node, build, { inherited }));
    addLaravelMembers(draft, node, build);
  },

  anonymous_function: (node, build, expected) =>
    readClosure(node, build.declare("", "function"), build, expected),
  arrow_function: (node, build, expected) =>
    readClosure(node, build.declare("", "function"), build, expected),

  property_hook(node, build) {
    withOwnVariables(build, () => readFunction(build.declare("", "function"), node, build));
  },

  return_statement(node, build) {
    const value = build.read(node.first);
    build.body?.returns.push(value);
  },

  yield_expression(node, build) {
    const value = build.read(node.first);
    if (node.first?.type === "array_element_initializer") build.body?.yields.push(value);
  },
};

/** An arrow function sees all the variables around it, and any other closure sees those in its `use` clause. */
export function readClosure(
  node: SyntaxNode,
  draft: Draft,
  build: FactsBuilder,
  expected: Term = UNKNOWN,
): Draft {
  if (node.type === "arrow_function")
    return build.inScope("block", () => readFunction(draft, node, build, { expected }));
  const used = node.child("anonymous_function_use_clause")?.children ?? [];
  const captured = used.map((each) => (each.type === "by_ref" && each.first) || each);
  const values = captured.map((each) => {
    const value = useVariable("read", each, build);
    return closureIn(each, build) ?? value;
  });
  return withOwnVariables(build, () => {
    for (const [position, { text }] of captured.entries())
      build.scope.bind(text, values[position] ?? UNKNOWN);
    return readFunction(draft, node, build, { expected });
  });
}

/** `inherited` is what the overridden method returns, and `expected` is the type of callback that a closure is passed as. */
function readFunction(
  draft: Draft,
  node: SyntaxNode,
  build: FactsBuilder,
  { inherited = UNKNOWN, expected = UNKNOWN }: { inherited?: Term; expected?: Term } = {},
): Draft {
  const tags = tagsAbove(node);
  build.within(draft, () => {
    const { own, templates } = declareTemplates(tags, build);
    withContext(build, { templates, hints: new Map() }, () => {
      build.read(node.field("attributes"));
      const parameters = readParameters(node, tags, expected, build);
      draft.signatures.push({
        typeParameters: own,
        // Callers need the types of the parameters only to infer a `@template`.
        parameters: templates.size > 0 ? parameters : [],
        returns: readResult(node, tags, inherited, build),
        isGeneric: templates.size > 0,
      });
    });
  });
  return draft;
}

function readParameters(node: SyntaxNode, tags: readonly Tag[], expected: Term, build: FactsBuilder): Term[] {
  for (const [name, type] of variableTypes(tags, ["global"], build)) build.scope.bind(name, type);
  const documented = variableTypes(tags, ["param"], build);
  const list = node.field("parameters") ?? node.child("formal_parameters");
  const owner = contextOf(build).type?.draft;
  const isConstructor = node.field("name")?.text === "__construct";

  return (list?.children ?? []).map((parameter, position) => {
    const name = variableNameOf(parameter);
    build.read(parameter.field("attributes"));
    const [described, declared] = [documented.get(name) ?? UNKNOWN, build.read(parameter.field("type"))];
    build.read(parameter.field("default_value"));
    const given = parameterOf(expected, position);
    const type = isFrameworkType(declared)
      ? first(described, given, declared)
      : first(described, declared, given);
    build.scope.bind(name, parameter.type === "variadic_parameter" ? tuple([type]) : type);

    let property: Draft | undefined;
    if (parameter.type === "property_promotion_parameter") {
      const qualifier = owner?.symbol?.qualifiedName;
      const options = {
        nameNode: parameter.field("name"),
        body: parameter.field("default_value"),
        qualifier,
      };
      property = publishProperty({ node: parameter, ...options }, build);
      if (property) setType(property, described, declared);
    } else markLocal(parameter.field("name"), build);
    if (owner && isConstructor) acceptArgument(owner, name.slice(1), property, build);
    return type;
  });
}

/** Reads the body, and works out what a call gives. */
function readResult(node: SyntaxNode, tags: readonly Tag[], inherited: Term, build: FactsBuilder): Term {
  const described = documentedType(tags.findLast(({ name }) => name === "return")?.type ?? "", build);
  const declared = build.read(node.field("return_type"));
  const { returns, yields } = build.inBody(UNKNOWN, (body) =>
    body.returns.push(build.read(node.field("body"))),
  );

  // A fluent method declares `self` as its result, but returns the subclass that it was called on.
  const shown = returns.filter((each) => each !== UNKNOWN);
  if (shown.length > 0 && shown.every((each) => each.op === "self")) return thisOf(build);
  if (described === UNKNOWN && yields.length > 0) return tuple([union(yields)]);
  if (isFrameworkType(described === UNKNOWN ? declared : described))
    return first(union(shown), described, declared);
  if (described !== UNKNOWN || declared !== UNKNOWN) return first(described, declared);
  return first(union(shown), inherited);
}
