import type { FactsBuilder, Reader, Readers } from "../../facts/builder.js";
import { PROTOCOL, methodKey } from "../../facts/model.js";
import { UNKNOWN, call, classOf, construct, elementOf, first, instance, member } from "../../facts/terms.js";
import { parameterOf, tuple, union, valueOf, type Term } from "../../facts/terms.js";
import type { SyntaxNode } from "../../syntax/tree.js";
import { readBranch } from "../dynamic/variables.js";
import { useNamedArgument } from "../named-arguments.js";
import { MAX_QUOTED_NAME, useIfFound } from "../quoted-names.js";
import { words } from "../words.js";
import { withCurrentUser } from "./laravel.js";
import { readDefine, useProperty } from "./members.js";
import { classNamed, named, thisOf } from "./names.js";
import { narrow } from "./statements.js";
import { useVariable } from "./variables.js";

const NAME_TYPES = words("name qualified_name relative_name relative_scope");

const QUOTED_CLASS = /^["'](\\{0,2}[A-Z]\w*(?:\\{1,2}[A-Z]\w*)+)(?:(?:@|::)(\w+))?["']$/;

/** A long literal is data, and its first few elements tell its type. */
const MAX_ELEMENTS = 8;

/** The first of these sets of built-in functions returns some of an array's elements, and the second returns one. */
const KEEP_ELEMENTS = words(
  "array_filter array_reverse array_slice array_unique array_values iterator_to_array",
);
const TAKE_ELEMENT = words("array_pop array_shift current end reset");

/** The first set of functions takes a function's name as its first argument, and the second set as its second. */
const CALLBACK_TAKERS = [
  words(`
    array_map call_user_func call_user_func_array register_shutdown_function set_error_handler
    set_exception_handler spl_autoload_register`),
  words(
    "add_action add_filter array_filter array_reduce array_walk preg_replace_callback uasort uksort usort",
  ),
];

const constant: Reader = (node, build) => valueOf(build.use("read", named("const", node.text, build), node));
const last: Reader = (node, build) => build.readAll(node.children).at(-1);

const methodCall: Reader = (node, build) => callMethod(build.read(node.field("object")), node, build);

const property: Reader = (node, build) => {
  const [owner, name] = [build.read(node.field("object")), node.field("name")];
  return name?.type === "name" ? useProperty(owner, name, build) : void build.read(name);
};

export const expressionReaders: Readers = {
  name: (node, build) =>
    node.text === "__CLASS__" ? classNamed("self", build) : constant(node, build, UNKNOWN),
  qualified_name: constant,
  relative_name: constant,
  variable_name: (node, build) => (node.text === "$this" ? thisOf(build) : useVariable("read", node, build)),
  dynamic_variable_name: (node, build) =>
    node.first?.type === "name" ? build.local(node.first) : build.readInside(node),
  parenthesized_expression: last,
  error_suppression_expression: last,
  clone_expression: last,
  by_ref: last,
  array_element_initializer: last,
  variadic_unpacking: (node, build) => elementOf(build.read(node.first)),
  argument: (node, build, expected) => build.read(node.children.at(-1), expected),
  string: readQuotedName,
  encapsed_string: (node, build) => build.readInside(node) ?? readQuotedName(node, build),
  member_call_expression: methodCall,
  nullsafe_member_call_expression: methodCall,
  member_access_expression: property,
  nullsafe_member_access_expression: property,
  scoped_call_expression: (node, build) => callMethod(readScope(node.field("scope"), build), node, build),

  scoped_property_access_expression(node, build) {
    const [owner, name] = [readScope(node.field("scope"), build), node.field("name")];
    return name?.type === "variable_name" && name.first
      ? useProperty(owner, name.first, build)
      : void build.read(name);
  },

  class_constant_access_expression(node, build) {
    const [scope, name] = node.children;
    const owner = readScope(scope, build);
    if (name?.type !== "name") return void build.read(name);
    if (name.text === "class") return scope?.type === "variable_name" ? classOf(owner) : owner;
    return valueOf(build.use("read", member(owner, name.text), name));
  },

  function_call_expression(node, build) {
    const callee = node.field("function");
    if (callee?.type === "variable_name" && callee.text !== "$this")
      return call(useVariable("call", callee, build), readArguments(node, build));
    if (!callee || !NAME_TYPES.has(callee.type)) return call(build.read(callee), readArguments(node, build));

    const name = callee.text.replace(/^\\/, "");
    const parts = node.field("arguments")?.children.flatMap((each) => each.children.slice(-1)) ?? [];
    const defined = name === "define" ? plainName(parts[0]) : undefined;
    if (defined) return readDefine(defined, node, parts, build);
    const callback = parts[CALLBACK_TAKERS.findIndex((takers) => takers.has(name))];
    const callbackName = plainName(callback);
    if (callback && callbackName) useInString(named("function", `\\${callbackName}`, build), callback, build);

    const target = useCallee(named("function", callee.text, build), callee, node, build);
    const args = readArguments(node, build);
    if (name === "assert") narrow(parts[0], true, node.end, build.blockEnd, build);
    const [subject = UNKNOWN] = args;
    if (name === "get_class") return classOf(subject);
    if (name === "array_merge") return union(args);
    return KEEP_ELEMENTS.has(name)
      ? subject
      : TAKE_ELEMENT.has(name)
        ? elementOf(subject)
        : call(target, args);
  },

  object_creation_expression(node, build) {
    const subject = node.first;
    if (!subject) return UNKNOWN;
    if (subject.type === "anonymous_class") return instance(build.read(subject));
    const isNamed = NAME_TYPES.has(subject.type);
    const type = isNamed ? build.use("call", classNamed(subject.text, build), subject) : build.read(subject);
    const args = readArguments(node, build, type);
    return /^static$/i.test(subject.text) ? thisOf(build) : first(construct(type, args), instance(type));
  },

  attribute(node, build) {
    if (node.first) readArguments(node, build, build.use("type", classNamed(node.first.text, build), node));
  },

  array_creation_expression(node, build) {
    const { children } = node;
    const values = build.readAll(children);
    const method = calledMethod(children);
    if (method) useInString(member(values[0] ?? UNKNOWN, methodKey(method)), children[1] ?? node, build);
    const known = values.slice(0, MAX_ELEMENTS).filter((each) => each !== UNKNOWN);
    return known.length > 0 ? tuple([union(known)]) : UNKNOWN;
  },

  subscript_expression(node, build) {
    const [collection = UNKNOWN] = build.readAll(node.children);
    return valueOf(member(collection, PROTOCOL.item));
  },

  binary_expression(node, build) {
    const [left, right, operator] = [node.field("left"), node.field("right"), node.field("operator")?.type];
    const value = build.read(left);
    if (operator === "instanceof") return void readScope(right, build);
    const isAnd = operator === "&&" || operator === "and";
    if (right && (isAnd || operator === "||" || operator === "or"))
      narrow(left, isAnd, right.start, right.end, build);
    const other = build.read(right);
    return operator === "??" ? union([value, other]) : UNKNOWN;
  },

  conditional_expression(node, build) {
    const [condition, body, alternative] = [
      node.field("condition"),
      node.field("body"),
      node.field("alternative"),
    ];
    const tested = build.read(condition);
    if (body) narrow(condition, true, body.start, body.end, build);
    return union([body ? readBranch(body, build) : tested, readBranch(alternative, build)]);
  },

  match_expression(node, build) {
    build.read(node.field("condition"));
    return union(build.readAll(node.field("body")?.children));
  },
  match_conditional_expression: last,
  match_default_expression: last,
};

/** Reads the class name or the value before `::`. */
function readScope(node: SyntaxNode | undefined, build: FactsBuilder): Term {
  if (!node || !NAME_TYPES.has(node.type)) return build.read(node);
  const type = classNamed(node.text, build);
  return node.type === "relative_scope" ? type : build.use("type", type, node);
}

/** `[$this, "method"]` and `[Type::class, "method"]` are callables. Any other pair may be plain data. */
function calledMethod([owner, method, ...more]: readonly SyntaxNode[]): string | undefined {
  const isCallable = more.length === 0 && /^(&?\$this|__CLASS__|[\w\\]+::class)$/.test(owner?.text ?? "");
  return isCallable && !method?.has("=>") ? plainName(method?.first) : undefined;
}

/** The content of a string, if that content is a single name. */
function plainName(node: SyntaxNode | undefined): string | undefined {
  if (node?.type !== "string" && node?.type !== "encapsed_string") return undefined;
  return /^["']\\*([a-z_][\w\\]*)["']$/i.exec(node.text)?.[1]?.replaceAll("\\\\", "\\");
}

/** A string may name a class with its namespace, and a method of it after `@` or `::`. */
function readQuotedName({ start, end, text }: SyntaxNode, build: FactsBuilder): Term {
  const [, written, method] = (end - start < MAX_QUOTED_NAME && QUOTED_CLASS.exec(text)) || [];
  if (!written) return UNKNOWN;
  const type = named("class", `\\${written.replace(/^\\+/, "").replaceAll("\\\\", "\\")}`, build);
  useIfFound("read", type, start + 2 + written.lastIndexOf("\\"), build);
  if (!method) return type;
  useIfFound("read", member(type, methodKey(method)), end - 1 - method.length, build);
  return UNKNOWN;
}

/** Records a use of the function or the method whose name ends a string. */
function useInString(target: Term, string: SyntaxNode, build: FactsBuilder): void {
  build.useAt("read", target, string.start + Math.max(0, string.text.search(/\w+["']$/)));
}

function callMethod(owner: Term, node: SyntaxNode, build: FactsBuilder): Term {
  const name = node.field("name");
  if (name?.type === "name") {
    const method = useCallee(member(owner, methodKey(name.text)), name, node, build);
    const args = readArguments(node, build, name.text === "__construct" ? owner : undefined, method);
    return withCurrentUser(node, call(method, args));
  }
  build.read(name);
  readArguments(node, build);
  return UNKNOWN;
}

/** `f(...)` makes a closure, and calls nothing yet. */
function useCallee(target: Term, name: SyntaxNode, node: SyntaxNode, build: FactsBuilder): Term {
  return build.use(node.child("arguments")?.has("variadic_placeholder") ? "read" : "call", target, name);
}

/** An argument's name is a parameter's. For a constructor of `constructed`, that may be a promoted property. */
function readArguments(
  node: SyntaxNode,
  build: FactsBuilder,
  constructed?: Term,
  callee: Term = UNKNOWN,
): Term[] {
  const args = node.child("arguments")?.children ?? [];
  for (const argument of args) {
    const name = argument.field("name");
    if (name && constructed) useNamedArgument([constructed], name, build);
    else build.local(name);
  }
  return args.map((argument, position) => {
    const isClosure = /^(anonymous|arrow)_function$/.test(argument.children.at(-1)?.type ?? "");
    return build.read(argument, isClosure ? parameterOf(callee, position) : UNKNOWN);
  });
}
