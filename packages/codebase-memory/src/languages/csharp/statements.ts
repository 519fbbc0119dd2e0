import type { FactsBuilder, Reader, Readers } from "../../facts/builder.js";
import { UNKNOWN, elementOf, item, valueOf, type Term } from "../../facts/terms.js";
import type { SyntaxNode } from "../../syntax/tree.js";
import { block, readReturn } from "../nominal/declarations.js";
import { bindLocal } from "../nominal/names.js";
import { hoist } from "./members.js";
import { readWrittenType } from "./types.js";

/** A pattern's, a `catch`'s or an `out` argument's variable. */
const typedName: Reader = (node, build, expected) => {
  const type = writtenOr(expected, node, build);
  build.read(node.child("property_pattern_clause"));
  bindLocal(node.field("name"), type, build);
  return node.field("type")?.type === "implicit_type" ? UNKNOWN : type;
};

export const statementReaders: Readers = {
  block(node, build) {
    build.inScope("block", () => {
      for (const each of node.children) if (each.type === "local_function_statement") hoist(each, build);
      build.readInside(node);
    });
  },
  for_statement: block,
  using_statement: block,
  catch_clause: block,
  switch_expression_arm: block,
  return_statement: readReturn,
  goto_statement() {},
  declaration_pattern: typedName,
  recursive_pattern: typedName,
  declaration_expression: typedName,
  catch_declaration: typedName,

  variable_declaration(node, build) {
    const written = readWrittenType(node.field("type"), build);
    for (const declarator of node.children.filter(({ type }) => type === "variable_declarator")) {
      const initializer = declarator.child("=")?.next;
      const value = valueOf(
        build.read(initializer?.isComment ? declarator.children.at(-1) : initializer, written),
      );
      bindAll(declarator.first, written === UNKNOWN ? value : written, build);
    }
  },

  foreach_statement(node, build) {
    const element = writtenOr(elementOf(build.read(node.field("right"))), node, build);
    build.inScope("block", () => {
      bindAll(node.field("left"), element, build);
      build.read(node.field("body"));
    });
  },
};

function writtenOr(inferred: Term, node: SyntaxNode, build: FactsBuilder): Term {
  const written = readWrittenType(node.field("type"), build);
  return written === UNKNOWN ? inferred : written;
}

function bindAll(target: SyntaxNode | undefined, value: Term, build: FactsBuilder): void {
  if (target?.type !== "tuple_pattern") return bindLocal(target, value, build);
  for (const [position, part] of target.children.entries()) bindAll(part, item(value, position), build);
}
