import type { FactsBuilder, Readers } from "../../facts/builder.js";
import type { Role } from "../../facts/model.js";
import { lookUp } from "../../facts/scope.js";
import { builtinOf, elementOf, first, item, member, type Draft, type Term } from "../../facts/terms.js";
import type { SyntaxNode } from "../../syntax/tree.js";
import { lastName, looksLikeType, readAnnotation } from "./annotations.js";
import { bindsMembers, introduce, isPublic, rebind } from "./binding.js";

const SEQUENCE_PATTERNS = new Set([
  "pattern_list",
  "tuple_pattern",
  "list_pattern",
  "tuple",
  "list",
  "expression_list",
]);

export const assignmentReaders: Readers = {
  assignment(node, build) {
    const [left, right, annotation] = [node.field("left"), node.field("right"), node.field("type")];
    const isFinal = /^(\w+\.)?(Final|ClassVar)$/.test(annotation?.text ?? "");
    const isTyped = annotation !== undefined && !isFinal;
    const readValue = () => {
      const declared = readAnnotation(annotation, build);
      const assigned = build.read(right, declared);
      return isTyped ? declared : assigned;
    };

    if (left?.type !== "identifier" || !bindsMembers(build) || right?.type === "assignment") {
      const value = readValue();
      assign(left, value, node, build, isTyped);
      return value;
    }

    const type = right && namedType(right, annotation);
    const draft = memberVariable(left, node, type?.role ?? "variable", build);
    const value = build.within(draft, type ? () => readAnnotation(type.node, build) : readValue);
    store(draft, value, node, build, isTyped);
    return value;
  },

  named_expression(node, build) {
    const value = build.read(node.field("value"));
    rebind(node.field("name")?.text ?? "", value, node.end, build);
    return value;
  },

  global_statement(node, build) {
    for (const { text } of node.children) build.scope.share(text, build.moduleScope.binding(text));
  },
  nonlocal_statement(node, build) {
    for (const { text } of node.children) {
      const outer = build.scope.parent?.find(text);
      if (outer) build.scope.share(text, outer);
    }
  },
};

/** Gives `value` to a target of any form, from the end of `statement` on. */
export function assign(
  target: SyntaxNode | undefined,
  value: Term,
  statement: SyntaxNode,
  build: FactsBuilder,
  isTyped = false,
): void {
  unpack(target, value, (part, partValue) => {
    if (part.type === "attribute") assignAttribute(part, partValue, build, isTyped);
    else if (part.type !== "identifier") build.read(part);
    else if (bindsMembers(build) && statement.type === "assignment") {
      store(memberVariable(part, statement, "variable", build), partValue, statement, build, isTyped);
    } else assignLocal(part, partValue, statement.end, build, isTyped);
  });
}

export function unpack(
  target: SyntaxNode | undefined,
  value: Term,
  take: (part: SyntaxNode, value: Term) => void,
): void {
  if (!target) return;
  if (SEQUENCE_PATTERNS.has(target.type)) {
    for (const [position, part] of target.children.entries()) unpack(part, item(value, position), take);
  } else if (target.type === "list_splat_pattern")
    unpack(target.first, builtinOf("list", elementOf(value)), take);
  else if (target.type === "as_pattern_target" && target.first) unpack(target.first, value, take);
  else take(target, value);
}

function assignLocal(
  target: SyntaxNode,
  value: Term,
  from: number,
  build: FactsBuilder,
  isTyped: boolean,
): void {
  const name = target.text;
  const binding = build.scope.outermostBlock.binding(name);
  // The name was declared `global`.
  if (binding.variable) {
    build.use("write", binding.variable, target);
    return void binding.variable.values.push(value);
  }

  // What is assigned is more exact than the declared type, when it is known at all.
  const declared = binding.isTyped ? binding.meanings[0]?.term : undefined;
  rebind(name, declared && !isTyped ? first(value, declared) : value, from, build);
  binding.isTyped ||= isTyped;
}

/** `self.name = …` declares a member of the class. */
function assignAttribute(target: SyntaxNode, value: Term, build: FactsBuilder, isTyped: boolean): void {
  const [object, attribute] = [target.field("object"), target.field("attribute")];
  const name = attribute?.text ?? "";
  build.use("write", member(build.read(object), name), attribute ?? target);

  const [receiver] = (object?.type === "identifier" && lookUp(build.name(object))) || [];
  const owner = receiver?.op === "self" ? receiver.operands[0] : undefined;
  if (owner?.op !== "declared") return;

  const draft = owner.member(name) ?? owner.add(build.declare(name, "variable"));
  if (draft.role === "variable") draft.assign(value, isTyped);
}

/** The one declaration that all assignments to a name in a module or a class share. */
function memberVariable(nameNode: SyntaxNode, statement: SyntaxNode, role: Role, build: FactsBuilder): Draft {
  const name = nameNode.text;
  const known = build.scope.outermostBlock.own(name)?.variable;
  if (known) {
    build.use("write", known, nameNode);
    return known;
  }

  const draft = build.declare(name, role);
  const isInClass = build.container !== build.module;
  const variableKind = isInClass ? "property" : name === name.toUpperCase() ? "constant" : "variable";
  const extent = [statement.parent?.type === "expression_statement" ? statement.parent : statement];
  build.publish(draft, role === "variable" ? variableKind : "type", {
    node: statement,
    nameNode,
    body: statement.field("right"),
    extent,
    isExported: isPublic(name, build),
  });
  return draft;
}

function store(
  draft: Draft,
  value: Term,
  statement: SyntaxNode,
  build: FactsBuilder,
  isTyped: boolean,
): void {
  draft.assign(value, isTyped);
  const binding = build.scope.outermostBlock.binding(draft.name);
  if (binding.variable) return;

  // `name = wrapper(name)` and `name = None` after a failed import leave the name's first meaning standing.
  const isRebinding = binding.meanings.length > 0;
  introduce(draft, statement.end, build).variable = draft;
  const latest = binding.meanings.at(-1);
  if (isRebinding && latest) latest.certainUntil = -1;
}

/** For an assignment that declares a type variable or a type alias, the type that it stands for. */
function namedType(
  right: SyntaxNode,
  annotation: SyntaxNode | undefined,
): { role: Role; node?: SyntaxNode } | undefined {
  if (right.type === "call" && lastName(right.field("function")?.text ?? "") === "TypeVar") {
    const bound = right
      .field("arguments")
      ?.children.find((argument) => argument.field("name")?.text === "bound");
    return { role: "typeParameter", node: bound?.field("value") };
  }
  const isAlias = annotation ? /\bTypeAlias\b/.test(annotation.text) : looksLikeType(right);
  return isAlias ? { role: "typeAlias", node: right } : undefined;
}
