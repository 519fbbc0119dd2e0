import type { FactsBuilder, Reader, Readers } from "../../facts/builder.js";
import { PROTOCOL, methodKey } from "../../facts/model.js";
import {
  UNKNOWN,
  builtinOf,
  classOf,
  elementOf,
  first,
  instance,
  member,
  superOf,
} from "../../facts/terms.js";
import { valueOf, type Term } from "../../facts/terms.js";
import type { SyntaxNode } from "../../syntax/tree.js";
import { isQualifiedType } from "../jvm/names.js";
import { method, readCall, readConstruction, unqualified } from "../nominal/calls.js";
import { block, lambdaParameter, readFunction, readReturn } from "../nominal/declarations.js";
import {
  bindLocal,
  foreignType,
  local,
  readName,
  receiversInside,
  thisOf,
  typeKey,
  typeNamed,
} from "../nominal/names.js";
import { operation } from "../nominal/operators.js";
import { readAnonymousClass } from "./classes.js";
import { qualified, readQuotedClass } from "./names.js";
import { isMaker } from "./streams.js";
import { arrayOf, lastNameOf, readTypeName, typeArguments } from "./types.js";

const jump: Reader = (node, build) => build.local(node.first);
const literal = (type: string) => () => foreignType(type);
const integer: Reader = (node) => foreignType(/l$/i.test(node.text) ? "long" : "int");

/** Reads a type that is followed by a name, as in a catch parameter, a resource or a pattern's variable. */
const typedName: Reader = (node, build) => {
  build.read(node.child("modifiers"));
  const type = build.read(node.field("type") ?? node.children.at(-2));
  const value = build.read(node.field("value"));
  if (node.children.length === 1) build.read(node.first);
  else bindLocal(node.field("name") ?? node.children.at(-1), type === UNKNOWN ? value : type, build);
};

export const expressionReaders: Readers = {
  block,
  for_statement: block,
  catch_clause: block,
  try_with_resources_statement: block,
  return_statement: readReturn,
  break_statement: jump,
  continue_statement: jump,
  resource: typedName,
  catch_formal_parameter: typedName,
  type_pattern: typedName,
  record_pattern_component: typedName,

  labeled_statement(node, build) {
    build.local(node.first);
    build.readAll(node.children.slice(1));
  },

  if_statement(node, build) {
    const [condition, consequence] = [node.field("condition"), node.field("consequence")];
    const readBranch = () => void build.readAll([condition ?? [], consequence ?? []].flat());
    // A pattern's variable is in scope after the branch only if the test is negated.
    if (/![\s(]*\(/.test(condition?.text ?? "")) readBranch();
    else build.inScope("block", readBranch);
    build.read(node.field("alternative"));
  },

  record_pattern(node, build) {
    const [type, components] = node.children;
    if (type?.type === "identifier") build.use("type", typeNamed(type, build), type);
    else build.read(type);
    build.readInside(components);
  },

  local_variable_declaration(node, build) {
    build.read(node.child("modifiers"));
    const written = build.read(node.field("type"));
    for (const declarator of node.fields("declarator")) {
      const type = arrayOf(written, declarator.field("dimensions"));
      const value = build.read(declarator.field("value"), type);
      bindLocal(declarator.field("name"), written === UNKNOWN ? valueOf(value) : type, build);
    }
  },

  enhanced_for_statement(node, build) {
    build.read(node.child("modifiers"));
    const [written = UNKNOWN, collection = UNKNOWN] = [node.field("type"), node.field("value")].map((each) =>
      build.read(each),
    );
    build.inScope("block", () => {
      bindLocal(node.field("name"), written === UNKNOWN ? elementOf(collection) : written, build);
      build.read(node.field("body"));
    });
  },

  instanceof_expression(node, build) {
    build.readAll([...node.fields("left"), ...node.fields("pattern")]);
    bindLocal(node.field("name"), build.read(node.field("right")), build);
    return foreignType("boolean");
  },

  identifier: readIdentifier,
  this: (_, build) => thisOf(build),
  super: (_, build) => superOf(thisOf(build)),
  string_literal: readQuotedClass,
  character_literal: literal("char"),
  true: literal("boolean"),
  false: literal("boolean"),
  decimal_integer_literal: integer,
  hex_integer_literal: integer,
  decimal_floating_point_literal: (node) => foreignType(/f$/i.test(node.text) ? "float" : "double"),
  class_literal: (node, build) => builtinOf("Class", build.read(node.first)),
  parenthesized_expression: (node, build, expected) => build.read(node.first, expected),
  unary_expression: (node, build) => build.read(node.field("operand")),
  binary_expression: operation,
  array_access: (node, build) => member(build.readAll(node.children)[0] ?? UNKNOWN, PROTOCOL.item),
  array_creation_expression: (node, build) => builtinOf("Array", build.readAll(node.children)[0] ?? UNKNOWN),

  cast_expression(node, build) {
    const [type = UNKNOWN] = build.readAll(node.fields("type"));
    build.read(node.field("value"), type);
    return type;
  },

  assignment_expression(node, build) {
    const target = build.read(node.field("left"));
    build.read(node.field("right"), target);
    return target;
  },

  ternary_expression(node, build, expected) {
    build.read(node.field("condition"));
    return first(
      build.read(node.field("consequence"), expected),
      build.read(node.field("alternative"), expected),
    );
  },

  field_access(node, build) {
    const [object, field] = [node.field("object"), node.field("field")];
    if (field?.type === "this") {
      build.read(object);
      return thisOf(build, object?.text);
    }
    const isPackage = isQualifiedType(node.text) && !local(node.text.replace(/\..*/, ""), build);
    const target = member(build.read(object), field?.text ?? "");
    return build.use(
      "read",
      isPackage ? first(target, qualified(node.text, node, build)) : target,
      field ?? node,
    );
  },

  method_invocation(node, build, expected) {
    const [object, at] = [node.field("object"), node.field("name")];
    if (!at) return UNKNOWN;
    const readings = object ? [method(readReceiver(object, node, build), at.text)] : unqualified(at, build);
    if (expected !== UNKNOWN && isMaker(node)) {
      // With no class before it, the name may be one of the project's own methods.
      readings.splice(object ? 0 : readings.length, 0, { ...method(expected, at.text), isTentative: true });
    }
    const args = node.field("arguments")?.children ?? [];
    const parts = { at, args, typeArguments: typeArguments(node, build), takesType: isMaker };
    const result = readCall(readings, parts, build);
    const usual = args.length === 0 ? usualResult(at.text) : undefined;
    return usual ? first(result, foreignType(usual)) : result;
  },

  method_reference(node, build) {
    const [owner = UNKNOWN] = build.readAll(node.children.slice(0, 1));
    const name = node.children.at(-1);
    typeArguments(node, build);
    return node.has("new") || !name ? UNKNOWN : build.use("read", member(owner, methodKey(name.text)), name);
  },

  object_creation_expression(node, build) {
    const [type, body] = [node.field("type"), node.child("class_body")];
    if (!type) return UNKNOWN;
    // An expression before `new`, as in `outer.new Inner()`, gives the outer instance.
    const outer = node.first?.role === "" ? member(build.read(node.first), typeKey(type.text)) : UNKNOWN;
    const named = first(outer, readTypeName(type, build));
    const parts = {
      args: node.field("arguments")?.children ?? [],
      typeArguments: typeArguments(type, build),
    };

    const made = readConstruction(named, { ...parts, at: lastNameOf(type) }, build);
    return body ? readAnonymousClass(instance(named, parts.typeArguments), body, build) : made;
  },

  explicit_constructor_invocation(node, build) {
    const at = node.field("constructor");
    build.read(node.field("object"));
    const own = at?.type === "this" ? classOf(thisOf(build)) : classOf(superOf(thisOf(build)));
    readConstruction(own, { at, args: node.field("arguments")?.children ?? [] }, build);
  },

  lambda_expression(node, build, expected) {
    const list = node.field("parameters");
    const readHead = () => ({
      parameters: (list?.type === "identifier" ? [list] : (list?.children ?? [])).map((each, position) => {
        const name = each.field("name") ?? each;
        build.local(name);
        return lambdaParameter(name.text, build.read(each.field("type")), expected, position);
      }),
    });
    return readFunction(build.declare("", "function"), build, readHead, () => build.read(node.field("body")));
  },
};

/** In a class that is declared inside a method, a field hides the method's local variable of the same name. */
function readIdentifier(node: SyntaxNode, build: FactsBuilder): Term {
  const held = readName(node, build);
  const owners = receiversInside(node.text, build);
  if (owners.length === 0) return held;

  const field = first(...owners.map((owner) => member(owner, node.text)));
  // If there is no such field, this leaves no occurrence, and the name stays a local.
  const accessor = build.declare(node.text, "variable");
  accessor.accesses = { target: field };
  build.use("read", accessor, node);
  return first(field, held);
}

/** `Type.super.f()` names an interface that is inherited, or a class that encloses this one. */
function readReceiver(object: SyntaxNode, call: SyntaxNode, build: FactsBuilder): Term {
  if (object.type === "super" || !call.has("super")) return build.read(object);
  const type = build.read(object);
  const enclosing = local(`this@${object.text}`, build);
  return enclosing ? superOf(enclosing) : type;
}

/** Returns the result type of a common JDK method. That type helps to choose among overloads. */
function usualResult(name: string): string | undefined {
  if (name === "toString" || name === "trim") return "String";
  if (name === "size" || name === "length" || name === "hashCode") return "int";
  return /^(boolean|byte|char|double|float|int|long|short)Value$/.exec(name)?.[1];
}
