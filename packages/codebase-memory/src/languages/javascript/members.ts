// Reads the members of classes, interfaces and type literals, which all have the same syntax.
import type { FactsBuilder } from "../../facts/builder.js";
import { PROTOCOL } from "../../facts/model.js";
import type { SymbolKind } from "../../facts/symbol-kinds.js";
import { UNKNOWN, call, classOf, elementOf, member, type Draft, type Term } from "../../facts/terms.js";
import type { SyntaxNode } from "../../syntax/tree.js";
import { namesItsFields, publishField } from "./fields.js";
import { continuesOverloads, isFunctionExpression, readFunction } from "./functions.js";
import { isPrivate, propertyName, skipDecorators } from "./naming.js";

/** `receiver` is what `this` means in the members. */
export function readMembers(
  body: SyntaxNode | undefined,
  owner: Draft,
  receiver: Term,
  build: FactsBuilder,
): void {
  for (const node of body?.children ?? []) {
    const own = node.has("static") || node.type === "class_static_block" ? classOf(receiver) : receiver;
    switch (node.type) {
      case "method_definition":
      case "method_signature":
      case "abstract_method_signature":
        readMethod(node, owner, build, { receiver: own });
        break;
      case "public_field_definition":
      case "field_definition":
      case "property_signature":
        withReceiver(own, build, () => readField(node, owner, own, build));
        break;
      case "call_signature":
      case "construct_signature": {
        const name = node.type === "call_signature" ? PROTOCOL.call : PROTOCOL.construct;
        readFunction(node, owner.member(name) ?? owner.add(build.declare(name, "function")), build);
        break;
      }
      case "index_signature":
        build.inScope("block", () => readIndexSignature(node, owner, build));
        break;
      case "decorator":
        // It is read together with the method that follows it.
        break;
      default:
        withReceiver(own, build, () => build.read(node));
    }
  }
}

export function readMethod(
  node: SyntaxNode,
  owner: Draft,
  build: FactsBuilder,
  { receiver = UNKNOWN, expected = UNKNOWN }: { receiver?: Term; expected?: Term },
): void {
  const key = node.field("name");
  const name = propertyName(key);
  const decorators = decoratorsBefore(node);
  const isAccessor = node.has("get") || node.has("set");

  const earlier = owner.members.at(-1);
  const isOverload = !isAccessor && earlier?.name === name && earlier?.isStatic === node.has("static");
  let draft: Draft;
  if (isOverload && continuesOverloads(earlier, node, [...decorators, node])) draft = earlier;
  else {
    draft = build.declare(name ?? "", "function");
    draft.isStatic = node.has("static");
    draft.isGetter = node.has("get");
    // A getter stands for its property, because reading one never reaches the setter.
    const isGetterOfIt = (other: SyntaxNode) =>
      other.has("get") && propertyName(other.field("name")) === name;
    if (name !== undefined && !(node.has("set") && node.parent?.children.some(isGetterOfIt)))
      owner.add(draft);
    const shownName = name ?? (/^\[[\w.]+\]$/.test(key?.text ?? "") ? key?.text : undefined);
    if (shownName)
      publishMember(
        draft,
        isAccessor ? "property" : "method",
        node,
        key,
        node.field("body"),
        build,
        shownName,
      );
    draft.symbol?.extent.unshift(...decorators);
  }

  build.within(draft, () => build.readAll([...decorators, ...node.fields("decorator")]));
  build.readInside(key);
  readFunction(node, draft, build, {
    receiver,
    expected: expected === UNKNOWN || name === undefined ? UNKNOWN : member(expected, name),
    onProperty: (parameter, nameNode, value) =>
      declareParameterProperty(owner, parameter, nameNode, value, build),
  });
  if (/^\[Symbol\.(asyncI|i)terator\]$/.test(key?.text ?? "")) {
    owner.add(build.declare(PROTOCOL.element, "variable", elementOf(call(draft))));
  }
}

function readField(node: SyntaxNode, owner: Draft, receiver: Term, build: FactsBuilder): void {
  const key = node.field("name") ?? node.field("property");
  const name = propertyName(key);
  const annotation = node.field("type");
  const value = node.field("value");
  if (name === undefined) return build.readInside(node);

  const isMethod = isFunctionExpression(value);
  const draft = owner.add(build.declare(name, isMethod && !annotation ? "function" : "variable"));
  draft.isStatic = node.has("static");

  const isCallable = isMethod || annotation?.first?.type === "function_type";
  if (owner.role === "class" || (isCallable && isInNamedType(node))) {
    publishMember(
      draft,
      isCallable ? "method" : "property",
      node,
      key,
      isMethod ? value.field("body") : value,
      build,
    );
  } else if (key && namesItsFields(node, build)) {
    publishField(draft, isCallable ? "method" : "property", build, { node, nameNode: key });
  }

  build.within(draft, () => {
    build.readAll(node.fields("decorator"));
    if (isMethod && !annotation) return void readFunction(value, draft, build, { receiver });
    const declared = build.read(annotation);
    // A function of this type, wherever it is passed, came out of this field.
    if (isCallable && declared.op === "declared" && draft.symbol) declared.accesses = { target: draft };
    const initial = build.read(value, declared);
    draft.values.push(annotation ? declared : initial);
  });
}

function readIndexSignature(node: SyntaxNode, owner: Draft, build: FactsBuilder): void {
  const clause = node.child("mapped_type_clause");
  const key = (clause ?? node).field("name");
  const keys = clause?.field("type") ?? node.field("index_type");
  build.local(key);
  if (clause && key) build.scope.bind(key.text, UNKNOWN, "type");

  // `{ [K in keyof T]: … }` has the fields of `T`, unless it renames them.
  const renaming = clause?.field("alias");
  if (clause && keys?.type === "index_type_query" && !renaming) owner.bases.push(build.read(keys.first));
  else build.read(keys);
  build.read(renaming);

  const value = build.read(node.field("type"));
  owner.add(build.declare(PROTOCOL.item, "variable", value));
  owner.add(build.declare(PROTOCOL.anyMember, "variable", value));
}

function declareParameterProperty(
  owner: Draft,
  parameter: SyntaxNode,
  nameNode: SyntaxNode,
  value: Term,
  build: FactsBuilder,
): Draft {
  const draft = owner.add(build.declare(nameNode.text, "variable", value));
  const options = { node: parameter, nameNode, body: parameter.field("value"), owner: owner.symbol };
  if (owner.symbol) publishField(draft, "property", build, options);
  return draft;
}

function publishMember(
  draft: Draft,
  kind: SymbolKind,
  node: SyntaxNode,
  nameNode: SyntaxNode | undefined,
  body: SyntaxNode | undefined,
  build: FactsBuilder,
  name = draft.name,
): void {
  const isExported = !isPrivate(node, name) && build.container.symbol?.isExported === true;
  skipDecorators(build.publish(draft, kind, { node, nameNode, body, isExported }, name).header, node);
}

function isInNamedType(memberNode: SyntaxNode): boolean {
  let holder = memberNode.parent?.parent;
  while (holder?.type === "intersection_type") holder = holder.parent;
  return holder?.type === "interface_declaration" || holder?.type === "type_alias_declaration";
}

/** TypeScript's grammar puts a method's decorators beside it rather than inside it. */
function decoratorsBefore(node: SyntaxNode): SyntaxNode[] {
  const found: SyntaxNode[] = [];
  for (
    let before = node.previous;
    before?.type === "decorator" || before?.isComment;
    before = before.previous
  ) {
    if (!before.isComment) found.unshift(before);
  }
  return found;
}

function withReceiver(receiver: Term, build: FactsBuilder, read: () => void): void {
  build.inScope("function", () => {
    build.scope.bind("this", receiver);
    read();
  });
}
