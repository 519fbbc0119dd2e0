import type { FactsBuilder, Reader, Readers } from "../../facts/builder.js";
import { UNKNOWN, elementOf, first, valueOf, type Term } from "../../facts/terms.js";
import type { SyntaxNode } from "../../syntax/tree.js";
import { writtenOr } from "../labelled/functions.js";
import { partsOf } from "../labelled/symbols.js";
import { bindLocal } from "../nominal/names.js";
import { childrenOf } from "../outline/select.js";
import { readPattern } from "./patterns.js";

const conditional: Reader = (node, build, expected) => {
  const otherwise = node.child("else")?.start ?? Infinity;
  const blocks = node.children.filter(({ type }) => type === "statements" || type === "if_statement");
  const value = build.inScope("block", () => {
    readConditions(node, build);
    return build.read(
      blocks.find(({ start }) => start < otherwise),
      expected,
    );
  });
  return first(
    value,
    build.read(
      blocks.find(({ start }) => start > otherwise),
      expected,
    ),
  );
};

export const statementReaders: Readers = {
  /** A block of one expression has that expression's value. */
  statements(node, build, expected) {
    const { children } = node;
    return build.inScope("block", () =>
      children.length === 1 ? build.read(children[0], expected) : void build.readAll(children),
    );
  },
  if_statement: conditional,
  while_statement: conditional,
  guard_statement(node, build) {
    build.read(node.child("statements"));
    readConditions(node, build);
  },

  for_statement(node, build) {
    const element = elementOf(build.read(node.field("collection")));
    build.inScope("block", () => {
      const type = writtenOr(build.read(node.child("type_annotation")), element);
      readPattern(partsOf(node.field("item")), type, true, build);
      build.read(node.child("where_clause"));
      build.read(node.child("statements"));
    });
  },

  switch_statement(node, build, expected) {
    const subject = valueOf(build.read(node.field("expr")));
    return first(
      ...childrenOf(node, "switch_entry").map((entry) => readBranch(entry, subject, expected, build)),
    );
  },
  catch_block(node, build) {
    build.inScope("block", () => {
      if (!node.field("error")) build.scope.bind("error", UNKNOWN);
      readBranch(node, UNKNOWN, UNKNOWN, build);
    });
  },

  control_transfer_statement(node, build) {
    if (!node.has("return")) return node.has("throw_keyword") ? build.readInside(node) : undefined;
    const value = build.read(node.field("result"), build.body?.expectedReturn);
    build.body?.returns.push(value);
  },
};

function readBranch(node: SyntaxNode, subject: Term, expected: Term, build: FactsBuilder): Term {
  return build.inScope("block", () => {
    for (const part of node.children) {
      if (part.type === "statements") return build.read(part, expected);
      if (part.type.endsWith("pattern")) readPattern(partsOf(part), subject, false, build);
      else build.read(part);
    }
    return UNKNOWN;
  });
}

/** The grammar puts the parts of all the conditions side by side, so they are split at the outermost commas. */
function readConditions(node: SyntaxNode, build: FactsBuilder): void {
  let parts: SyntaxNode[] = [];
  let depth = 0;
  for (const part of partsOf(node).slice(1)) {
    const { type } = part;
    if (type === "{" || type === "else") break;
    depth += Number(type === "(") - Number(type === ")");
    if (type === "," && depth === 0) {
      readCondition(parts, build);
      parts = [];
    } else parts.push(part);
  }
  readCondition(parts, build);
}

function readCondition(parts: readonly SyntaxNode[], build: FactsBuilder): void {
  const equals = parts.findIndex(({ type }) => type === "=");
  const [opening, name] = parts;
  if (opening?.type === "case") {
    const [subject = UNKNOWN] = build.readAll(parts.slice(equals + 1));
    readPattern(parts.slice(1, equals), valueOf(subject), false, build);
  } else if (opening?.type === "value_binding_pattern") {
    const written = build.read(parts.find(({ type }) => type === "type_annotation"));
    // `if let name` unwraps the variable or the property of that name.
    const [value = UNKNOWN] = build.readAll(equals < 0 ? name && [name] : parts.slice(equals + 1));
    const type = writtenOr(written, valueOf(value));
    if (name?.type === "(") readPattern(parts.slice(0, equals), type, true, build);
    else if (name && name.text !== "self" && equals < 0) build.scope.bind(name.text, type);
    else if (name?.text !== "self") bindLocal(name, type, build);
  } else build.readAll(parts);
}
