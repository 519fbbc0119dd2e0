import type { FactsBuilder, Readers } from "../../facts/builder.js";
import { PROTOCOL } from "../../facts/model.js";
import { lookUp } from "../../facts/scope.js";
import { UNKNOWN, first, member, union, type Draft, type Term } from "../../facts/terms.js";
import type { SyntaxNode } from "../../syntax/tree.js";
import { holderOfValue, isConstantObject, keepOuterNames, publishField } from "./fields.js";
import { isFunctionExpression, readFunction } from "./functions.js";
import { readMethod } from "./members.js";
import { propertyName, startOfKey } from "./naming.js";

/** The entries of a table are alike, so its first few say what indexing it gives. */
const SAMPLED_ENTRIES = 4;

interface Literal {
  node: SyntaxNode;
  object: Draft;
  /** What `this` is in its methods. */
  receiver: Term;
  /** The type that its surroundings give it. */
  expected: Term;
  isConstant: boolean;
}

export const objectReaders: Readers = {
  object(node, build, expected) {
    const object = build.declare("", "object");
    const receiver = first(expected, object);
    const literal = { node, object, receiver, expected, isConstant: isConstantObject(node, build) };
    const entries: Term[] = [];
    /** A spread may or may not replace the keys that come before it. */
    const overrides: Term[] = [];

    for (const part of node.children) {
      if (part.type === "method_definition") {
        writeKey(part.field("name"), expected, build);
        readMethod(part, object, build, { receiver, expected });
      } else if (part.type === "pair") entries.push(readPair(part, literal, build));
      else if (part.type === "shorthand_property_identifier") readShorthand(part, literal, build);
      else if (part.type === "spread_element") {
        const spread = build.read(part.first, expected);
        if (object.members.length > 0) overrides.push(spread);
        // A later spread overrides an earlier one, so it is searched first.
        object.bases.unshift(spread);
      }
    }

    const constructed = entries.filter((entry) => entry.op === "new").slice(0, SAMPLED_ENTRIES);
    if (constructed.length > 0) object.add(build.declare(PROTOCOL.item, "variable", union(constructed)));
    return overrides.length === 0 || isModuleValue(node) ? object : union([object, ...overrides]);
  },
};

/** Records a key as a write of the expected type's field, and returns that field. */
function writeKey(key: SyntaxNode | undefined, expected: Term, build: FactsBuilder): Term {
  const name = propertyName(key);
  if (!key || name === undefined) return UNKNOWN;
  return build.useAt("write", member(expected, name), startOfKey(key));
}

function readShorthand(
  node: SyntaxNode,
  { node: whole, object, expected }: Literal,
  build: FactsBuilder,
): void {
  writeKey(node, expected, build);
  const name = build.name(node);
  build.use("read", name, node);
  // A key is the only way in which other code can name a nested function, so it stands for that function.
  const isNested = lookUp(name)?.some((meaning) => meaning.op === "declared" && meaning.symbol?.isLocal);
  const isAlias = isNested || mayBeExports(whole, build);
  object.add(build.declare(node.text, isAlias ? "alias" : "variable", name)).forwardsCalls = !isAlias;
}

function readPair(pair: SyntaxNode, literal: Literal, build: FactsBuilder): Term {
  const { object, receiver } = literal;
  const key = pair.field("key");
  const name = propertyName(key);
  const value = pair.field("value");
  const field = writeKey(key, literal.expected, build);
  const expected =
    literal.expected === UNKNOWN ? UNKNOWN : first(field, member(literal.expected, PROTOCOL.item));
  if (!key || name === undefined) {
    build.readInside(key);
    return build.read(value, expected);
  }

  if (isFunctionExpression(value)) {
    const draft = object.add(build.declare(name, "function"));
    if (!build.body || offersMethods(literal.node, build)) {
      const isExported = build.container.symbol?.isExported === true;
      build.publish(draft, "method", { node: pair, nameNode: key, body: value.field("body"), isExported });
      if (build.body) keepOuterNames(draft);
    }
    return readFunction(value, draft, build, { expected, receiver });
  }

  const isNamed = value?.type === "identifier" || value?.type === "member_expression";
  const draft = object.add(
    build.declare(name, isNamed && isModuleValue(literal.node) ? "alias" : "variable"),
  );
  draft.forwardsCalls = isNamed;
  if (literal.isConstant) publishField(draft, "property", build, { node: pair, nameNode: key, body: value });
  const term = draft.symbol
    ? build.within(draft, () => build.read(value, expected))
    : build.read(value, expected);
  draft.values.push(term);
  return term;
}

/** Whether the keys of a literal are its module's exports. */
function isModuleValue(object: SyntaxNode): boolean {
  const holder = holderOfValue(object);
  if (holder?.type === "assignment_expression") return holder.field("left")?.text === "module.exports";
  return holder?.type === "export_statement" && holder.has("=");
}

/** A CommonJS file may collect its exports in a variable first. */
function mayBeExports(object: SyntaxNode, build: FactsBuilder): boolean {
  if (isModuleValue(object)) return true;
  return !build.body && /\.c?js$/.test(build.path) && object.parent?.type === "variable_declarator";
}

/**
 * Whether a literal inside a function holds methods: the function returns it or keeps it in a variable, as a factory,
 * a hook or a store does. The functions in any other literal are callbacks, and belong to the function around them.
 */
function offersMethods(object: SyntaxNode, build: FactsBuilder): boolean {
  const holder = holderOfValue(object)?.type;
  if (!build.owner) return false;
  if (holder === "variable_declarator") return true;
  const isReturned = holder === "return_statement" || holder === "arrow_function";
  return isReturned && (build.container.symbol !== undefined || build.owner.kind === "constant");
}
