// Reads assignments. CommonJS modules and code that uses prototypes also declare things by assigning them.
import type { FactsBuilder, Readers } from "../../facts/builder.js";
import { lookUp } from "../../facts/scope.js";
import { UNKNOWN, instance, member, union, type Draft, type Term } from "../../facts/terms.js";
import type { SyntaxNode } from "../../syntax/tree.js";
import { readClass } from "./classes.js";
import { readSubscript } from "./expressions.js";
import { publishField, type FieldPlace } from "./fields.js";
import { isFunctionExpression, readFunction } from "./functions.js";
import { exportAsModule } from "./modules.js";
import { assignName, destructure } from "./patterns.js";

export const assignmentReaders: Readers = {
  assignment_expression: readAssignment,
  augmented_assignment_expression(node, build) {
    if (["??=", "||="].includes(node.field("operator")?.type ?? "")) return readAssignment(node, build);
    return build.readInside(node);
  },
};

function readAssignment(node: SyntaxNode, build: FactsBuilder): Term {
  const left = node.field("left");
  const right = node.field("right");
  if (!left || !right) return build.readInside(node) ?? UNKNOWN;
  if (left.type === "member_expression") return assignMember(node, left, right, build);
  if (left.type === "subscript_expression") return build.read(right, readSubscript(left, build, "write"));

  const value = build.read(right, left.type === "identifier" ? build.name(left) : UNKNOWN);
  destructure(left, value, build, (name, part) => assignName(name, part, node.end, build));
  return value;
}

function assignMember(node: SyntaxNode, left: SyntaxNode, right: SyntaxNode, build: FactsBuilder): Term {
  const nameNode = left.field("property");
  const object = left.field("object");
  if (!nameNode || !object) return build.read(right);

  if (left.text === "module.exports") {
    const ownName = right.field("name");
    const value =
      declareAssigned(node, right, ownName, { qualifier: "", isExported: true }, build) ?? build.read(right);
    if (value.op === "declared" && ownName === undefined)
      build.module.add(build.declare("default", "alias", value));
    exportAsModule(value, build);
    return value;
  }

  const holder = holderOf(object, build);
  if (!holder) return build.read(right, build.read(left));

  if (nameNode.text === "prototype") {
    const prototype = build.within(holder.draft, () => build.read(right));
    holder.draft.bases.push(prototype);
    return prototype;
  }

  const isExport = holder.draft === build.module;
  const qualifier = isExport ? "" : holder.name;
  const declared = declareAssigned(
    node,
    right,
    nameNode,
    { qualifier, isExported: isExport, receiver: holder.receiver },
    build,
  );
  if (!isExport && declared) build.read(object);
  if (declared) return holder.draft.add(declared);

  if (isExport && right.type !== "identifier" && right.type !== "member_expression" && !build.body) {
    const draft = build.module.add(build.declare(nameNode.text, "variable"));
    build.publish(draft, "constant", { node, nameNode, body: right, isExported: true });
    draft.values.push(build.within(draft, () => build.read(right)));
    return draft;
  }

  if (!isExport) build.read(left);
  const value = build.read(right);
  if (isExport && value.op === "name") build.exportedNames.add(value.name);
  // `this.run = this.run.bind(this)` must not hide the method.
  if (right.field("function")?.field("property")?.text !== "bind") {
    const known = holder.draft.member(nameNode.text);
    if (known?.role === "variable") known.values.push(value);
    else if (!known) {
      const draft = holder.draft.add(build.declare(nameNode.text, isExport ? "alias" : "variable", value));
      if (object.type === "this")
        publishAssignedField(draft, holder.draft, { node, nameNode, body: right }, build);
    }
  }
  return value;
}

/** In JavaScript, the first `this.name = …` of a class declares a field, or sets the one that it inherits. */
function publishAssignedField(draft: Draft, type: Draft, place: FieldPlace, build: FactsBuilder): void {
  if (!type.symbol || type.role === "object") return;
  const symbol = publishField(draft, "property", build, { ...place, owner: type.symbol });
  symbol.isLocal = type.symbol.isLocal;
  symbol.isExported = type.symbol.isExported;
  if (type.bases.length > 0) draft.accesses = { target: member(union(type.bases), draft.name) };
}

interface Holder {
  draft: Draft;
  name: string;
  /** What `this` is in a function that is assigned to it. */
  receiver: Term;
}

/** The declaration in this file that gains a member when `object.name` is assigned. */
function holderOf(object: SyntaxNode, build: FactsBuilder): Holder | undefined {
  if (object.text === "exports" || object.text === "module.exports") {
    return { draft: build.module, name: "", receiver: build.module };
  }
  // In TypeScript, a class or an object lists its members, so an assignment declares none.
  const isTyped = /\.[cm]?tsx?$/.test(build.path);

  const isPrototype = object.type === "member_expression" && object.field("property")?.text === "prototype";
  const subject = isPrototype ? object.field("object") : object;
  if (subject?.type !== "identifier" && subject?.type !== "this") return undefined;
  const [meaning] = lookUp(build.name(subject)) ?? [];

  const named = meaning?.op === "self" || meaning?.op === "instance" ? meaning.operands[0] : meaning;
  if (named?.op !== "declared" || named.role === "alias") return undefined;
  if (isTyped && (named.role !== "function" || subject.type === "this")) return undefined;

  const name = named.symbol?.qualifiedName ?? subject.text;
  if (named.role !== "variable")
    return { draft: named, name, receiver: named.role === "object" ? named : instance(named) };

  let literal = named.values.find((value) => value.op === "declared");
  if (!literal) named.values.push((literal = build.declare("", "object")));
  return { draft: literal, name, receiver: named };
}

/** Declares the function or class on the right of an assignment. Returns `undefined` for any other value. */
function declareAssigned(
  node: SyntaxNode,
  right: SyntaxNode,
  nameNode: SyntaxNode | undefined,
  { qualifier, isExported, receiver }: { qualifier: string; isExported: boolean; receiver?: Term },
  build: FactsBuilder,
): Draft | undefined {
  const isClass = right.type === "class";
  if (!isClass && !isFunctionExpression(right)) return undefined;

  const draft = build.declare(nameNode?.text ?? "default", isClass ? "class" : "function");
  const kind = isClass ? "class" : qualifier === "" ? "function" : "method";
  const extent = [node.parent?.type === "expression_statement" ? node.parent : node];
  build.publish(draft, kind, { node, nameNode, body: right.field("body"), extent, qualifier, isExported });
  return isClass ? readClass(right, draft, build) : readFunction(right, draft, build, { receiver });
}
