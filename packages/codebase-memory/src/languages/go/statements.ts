import type { FactsBuilder, Reader, Readers } from "../../facts/builder.js";
import { PROTOCOL } from "../../facts/model.js";
import { UNKNOWN, elementOf, item, member, type Term } from "../../facts/terms.js";
import type { SyntaxNode } from "../../syntax/tree.js";
import { readNamedFunction } from "./functions.js";
import { bindFrom } from "./naming.js";

const block: Reader = (node, build) => build.inScope("block", () => build.readInside(node));

export const statementReaders: Readers = {
  block,
  if_statement: block,
  for_statement: block,
  expression_switch_statement: block,
  expression_case: block,
  default_case: block,
  communication_case: block,
  label_name: (node, build) => build.local(node),

  short_var_declaration: readDeclaration,
  receive_statement: readDeclaration,

  range_clause(node, build) {
    const collection = build.read(node.field("right"));
    bindAll(node, [member(collection, PROTOCOL.key), elementOf(collection)], build);
  },

  type_switch_statement(node, build) {
    build.inScope("block", () => {
      build.read(node.field("initializer"));
      const subject = build.read(node.field("value"));
      const alias = node.field("alias")?.first;
      build.local(alias);

      for (const clause of node.children.filter(({ type }) => type.endsWith("_case"))) {
        const [only, ...more] = build.readAll(clause.fields("type"));
        build.inScope("block", () => {
          if (alias) build.scope.bind(alias.text, only && more.length === 0 ? only : subject);
          build.read(clause.child("statement_list"));
        });
      }
    });
  },
};

export function bindLocal(name: SyntaxNode, value: Term, from: number, build: FactsBuilder): void {
  build.local(name);
  // `:=` reuses a variable that this scope has already, and a variable's type never changes.
  if (name.text !== "_" && !build.scope.own(name.text)) bindFrom(from, name.text, value, build);
}

/** Reads the values for `count` names. Either each name has an expression, or one call returns all the values. */
export function readValues(list: SyntaxNode | undefined, count: number, build: FactsBuilder): Term[] {
  const nodes = list?.type === "expression_list" ? list.children : list ? [list] : [];
  const values = build.readAll(nodes);
  const [only = UNKNOWN] = values;
  // An assertion, a map lookup or a receive has only the flag `ok` as its second value.
  if (values.length === count || !/^(call|type_conversion)_expression$/.test(nodes[0]?.type ?? ""))
    return values;
  return Array.from({ length: count }, (_, position) => item(only, position));
}

function readDeclaration(node: SyntaxNode, build: FactsBuilder): void {
  const [names, right] = [node.field("left")?.children ?? [], node.field("right")];
  if (!readNamedFunction(node, names, right, build))
    bindAll(node, readValues(right, names.length, build), build);
}

function bindAll(node: SyntaxNode, values: readonly Term[], build: FactsBuilder): void {
  const left = node.field("left");
  if (!node.has(":=")) return build.readInside(left);
  for (const [position, name] of left?.children.entries() ?? []) {
    bindLocal(name, values[position] ?? UNKNOWN, node.end, build);
  }
}
