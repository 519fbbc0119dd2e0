import type { FactsBuilder, Readers } from "../../facts/builder.js";
import type { Role } from "../../facts/model.js";
import { builtinOf, elementOf, first, instance, item, type Draft, type Term } from "../../facts/terms.js";
import type { SyntaxNode } from "../../syntax/tree.js";
import { lastName, looksLikeType, readAnnotation } from "./annotations.js";
import { assignAttribute, useInherited } from "./attributes.js";
import { bindsMembers, introduce, isPublic, rebind, statementOf } from "./binding.js";
import { publishKeys, readExportList } from "./keys.js";
import { readModelVariable } from "./models.js";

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
    const read = build.within(draft, type ? () => readNamedType(type, node, build) : readValue);
    const owner = build.container;
    const modelled = build.within(draft, () => readModelVariable(owner, draft.name, right, read, build));
    const value = isTyped ? read : modelled;
    if (draft.name === "__all__") readExportList(right, build);
    const isFirst = draft.symbol?.header.node.index === node.index;
    if (
      isFirst &&
      right?.type === "dictionary" &&
      draft.symbol?.kind === "constant" &&
      !annotation &&
      build.container === build.module
    )
      build.within(draft, () => publishKeys(draft, right, build));
    store(draft, value, node, build, isTyped);
    return value;
  },

  augmented_assignment(node, build) {
    build.readInside(node);
    if (node.first?.text === "__all__") readExportList(node.field("right"), build);
  },

  named_expression(node, build) {
    const value = build.read(node.field("value"));
    const name = node.field("name");
    if (name) assignLocal(name, value, node.end, build, false);
    return value;
  },

  global_statement(node, build) {
    for (const name of node.children) {
      build.scope.share(name.text, build.moduleScope.binding(name.text));
      build.use("import", build.name(name), name);
    }
  },
  nonlocal_statement(node, build) {
    for (const name of node.children) {
      const outer = build.scope.parent?.find(name.text);
      if (outer) build.scope.share(name.text, outer);
      build.local(name);
    }
  },
};

/** Assigns `value` to a target of any form. The assignment holds from the end of `statement`. */
export function assign(
  target: SyntaxNode | undefined,
  value: Term,
  statement: SyntaxNode,
  build: FactsBuilder,
  isTyped = false,
): void {
  unpack(target, value, (part, partValue) => {
    if (part.type === "attribute") assignAttribute(part, partValue, statement, build, isTyped);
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

  // A `global` name may get its symbol further down the file.
  if (binding === build.moduleScope.own(name) && !bindsMembers(build))
    build.use("write", build.name(target), target);
  else build.local(target);

  // The assigned value is more exact than the declared type, so it is preferred if it is known.
  const declared = binding.isTyped ? binding.meanings[0]?.term : undefined;
  rebind(name, declared && !isTyped ? first(value, declared) : value, from, build);
  binding.isTyped ||= isTyped;
}

/** Returns the declaration of a variable in a module or a class. All assignments to that name share it. */
function memberVariable(nameNode: SyntaxNode, statement: SyntaxNode, role: Role, build: FactsBuilder): Draft {
  const name = nameNode.text;
  const known = build.scope.outermostBlock.own(name)?.variable;
  if (known) {
    build.use("write", known, nameNode);
    return known;
  }

  const draft = build.declare(name, role);
  const isInClass = build.container !== build.module;
  const isEnumMember =
    isInClass && isEnum(build.container) && !!statement.field("right") && !name.startsWith("_");
  const isConstant = isInClass ? isEnumMember : name === name.toUpperCase();
  const variableKind = isConstant ? "constant" : isInClass ? "property" : "variable";
  if (isEnumMember) draft.assign(instance(build.container), true);
  build.publish(draft, role === "variable" ? variableKind : "type", {
    node: statement,
    nameNode,
    body: statement.field("right"),
    extent: [statementOf(statement)],
    isExported: isPublic(name, build),
  });
  if (isInClass) useInherited(draft, nameNode, statement, build);
  return draft;
}

function isEnum({ symbol }: Draft): boolean {
  return /(Enum|Flag|Choices)\s*[,)]/.test(symbol?.header.node.field("superclasses")?.text ?? "");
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

  // The name keeps its first meaning too, as it should after `name = wrapper(name)`, or `name = None` for a failed
  // import.
  const isRebinding = binding.meanings.length > 0;
  introduce(draft, statement.end, build).variable = draft;
  const latest = binding.meanings.at(-1);
  if (isRebinding && latest) latest.certainUntil = -1;
}

interface NamedType {
  role: Role;
  node?: SyntaxNode;
}

function readNamedType({ role, node }: NamedType, assignment: SyntaxNode, build: FactsBuilder): Term {
  readAnnotation(assignment.field("type"), build);
  const call = role === "typeParameter" ? assignment.field("right") : undefined;
  build.read(call?.field("function"));
  // After its name, a type variable takes constraints and a default as well as a bound.
  for (const argument of call?.field("arguments")?.children.slice(1) ?? []) {
    const value = argument.field("value") ?? argument;
    build.local(argument.field("name"));
    if (value.index !== node?.index) readAnnotation(value, build);
  }
  return readAnnotation(node, build);
}

/** If an assignment declares a type variable or a type alias, returns the type that it stands for. */
function namedType(right: SyntaxNode, annotation: SyntaxNode | undefined): NamedType | undefined {
  if (right.type === "call" && lastName(right.field("function")?.text ?? "") === "TypeVar") {
    const bound = right
      .field("arguments")
      ?.children.find((argument) => argument.field("name")?.text === "bound");
    return { role: "typeParameter", node: bound?.field("value") };
  }
  const isAlias = annotation ? /\bTypeAlias\b/.test(annotation.text) : looksLikeType(right);
  return isAlias ? { role: "typeAlias", node: right } : undefined;
}
