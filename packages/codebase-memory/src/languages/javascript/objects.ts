import type { FactsBuilder, Readers } from "../../facts/builder.js";
import { PROTOCOL } from "../../facts/model.js";
import { UNKNOWN, first, member, union, type Draft, type Term } from "../../facts/terms.js";
import type { SyntaxNode } from "../../syntax/tree.js";
import { isFunctionExpression, readFunction } from "./functions.js";
import { readMethod } from "./members.js";
import { propertyName } from "./naming.js";

/** The entries of a table are alike, so its first few say what indexing it gives. */
const SAMPLED_ENTRIES = 4;

export const objectReaders: Readers = {
  object(node, build, expected) {
    const object = build.declare("", "object");
    const receiver = first(expected, object);
    const entries: Term[] = [];

    for (const part of node.children) {
      if (part.type === "method_definition") readMethod(part, object, build, { receiver, expected });
      else if (part.type === "pair") entries.push(readPair(part, object, receiver, expected, build));
      // A later spread overrides an earlier one, so it is searched first.
      else if (part.type === "spread_element") object.bases.unshift(build.read(part.first));
      else if (part.type === "shorthand_property_identifier") {
        object.add(build.declare(part.text, "alias", build.use("read", build.name(part), part)));
      }
    }

    const constructed = entries.filter((entry) => entry.op === "new").slice(0, SAMPLED_ENTRIES);
    if (constructed.length > 0) object.add(build.declare(PROTOCOL.item, "variable", union(constructed)));
    return object;
  },
};

function readPair(pair: SyntaxNode, object: Draft, receiver: Term, outer: Term, build: FactsBuilder): Term {
  const key = pair.field("key");
  const name = propertyName(key);
  const value = pair.field("value");
  const expected =
    outer === UNKNOWN ? UNKNOWN : first(member(outer, name ?? ""), member(outer, PROTOCOL.item));
  if (name === undefined) {
    build.readInside(key);
    return build.read(value, expected);
  }

  if (isFunctionExpression(value)) {
    const draft = object.add(build.declare(name, "function"));
    // Inside a function, these are mostly callbacks in an argument, and belong to that function.
    if (!build.body) {
      const isExported = build.container.symbol?.isExported === true;
      build.publish(draft, "method", { node: pair, nameNode: key, body: value.field("body"), isExported });
    }
    return readFunction(value, draft, build, { expected, receiver });
  }

  const term = build.read(value, expected);
  // Plain data says nothing about calls, and its keys are the user's content.
  if (term.op !== "external" && term.op !== "unknown") object.add(build.declare(name, "alias", term));
  return term;
}
