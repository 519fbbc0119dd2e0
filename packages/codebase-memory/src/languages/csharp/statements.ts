import type { FactsBuilder, Reader, Readers } from "../../facts/builder.js";
import { UNKNOWN, elementOf, item, valueOf, type Term } from "../../facts/terms.js";
import type { SyntaxNode } from "../../syntax/tree.js";
import { block, readReturn } from "../nominal/declarations.js";
import { bindLocal, foreignType } from "../nominal/names.js";
import { readLambda } from "./expressions.js";
import { hoist } from "./members.js";
import { readWrittenType } from "./types.js";

/** Reads the variable of a pattern, a `catch` clause or an `out` argument. */
const typedName: Reader = (node, build, expected) => {
  const type = writtenOr(expected, node, build);
  build.read(node.child("positional_pattern_clause"));
  build.read(node.child("property_pattern_clause"), type);
  bindLocal(node.field("name"), type, build);
  return node.field("type")?.type === "implicit_type" ? UNKNOWN : type;
};

const patterns: Reader = (node, build, subject) => {
  for (const part of node.children) build.read(part, subject);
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
  is_pattern_expression: (node, build) =>
    void build.read(node.field("pattern"), build.read(node.field("expression"))),
  and_pattern: patterns,
  or_pattern: patterns,
  negated_pattern: patterns,
  parenthesized_pattern: patterns,
  return_statement: readReturn,
  goto_statement: (node, build) => (node.has("case") ? build.readInside(node) : build.local(node.first)),
  declaration_pattern: typedName,
  recursive_pattern: typedName,
  declaration_expression: typedName,
  catch_declaration: typedName,

  labeled_statement(node, build) {
    build.local(node.first);
    build.read(node.children.at(-1));
  },

  switch_statement(node, build) {
    const subject = build.read(node.field("value"));
    for (const section of node.field("body")?.children ?? []) readCase(section, subject, build);
  },

  switch_expression(node, build) {
    const [value, ...arms] = node.children;
    const subject = build.read(value);
    for (const arm of arms) build.inScope("block", () => readCase(arm, subject, build));
  },

  /** The types of a query's variables are not followed. */
  query_expression(node, build) {
    build.inScope("block", () => {
      for (const clause of node.children) {
        if (clause.type === "identifier") bindLocal(clause, UNKNOWN, build);
        else readClause(clause, build);
      }
    });
    return foreignType("IEnumerable");
  },

  variable_declaration(node, build) {
    const written = readWrittenType(node.field("type"), build);
    for (const declarator of node.children.filter(({ type }) => type === "variable_declarator")) {
      const initializer = declarator.child("=")?.next;
      const code = initializer?.isComment ? declarator.children.at(-1) : initializer;
      if (code && readNamedLambda(declarator, code, written, build)) continue;
      const value = valueOf(build.read(code, written));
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

/** Makes a symbol of the lambda in `var name = (…) => …`, and returns whether there is one. */
function readNamedLambda(declarator: SyntaxNode, code: SyntaxNode, type: Term, build: FactsBuilder): boolean {
  const nameNode = declarator.field("name");
  if (!nameNode || !["lambda_expression", "anonymous_method_expression"].includes(code.type)) return false;
  const draft = build.declare(nameNode.text, "function");
  build.publishClosure(draft, { node: declarator, nameNode, body: code.children.at(-1) });
  build.scope.bind(draft.name, draft);
  readLambda(code, draft, type, build);
  return true;
}

function readCase(node: SyntaxNode, subject: Term, build: FactsBuilder): void {
  for (const part of node.children) build.read(part, part.type.endsWith("_pattern") ? subject : UNKNOWN);
}

function readClause(clause: SyntaxNode, build: FactsBuilder): void {
  for (const part of clause.children) {
    const isVariable =
      part.next?.type === "in" || part.next?.type === "=" || clause.type === "join_into_clause";
    if (isVariable) bindLocal(part, UNKNOWN, build);
    else if (part.type === "join_into_clause") readClause(part, build);
    else build.read(part);
  }
}

function writtenOr(inferred: Term, node: SyntaxNode, build: FactsBuilder): Term {
  const written = readWrittenType(node.field("type"), build);
  return written === UNKNOWN ? inferred : written;
}

function bindAll(target: SyntaxNode | undefined, value: Term, build: FactsBuilder): void {
  if (target?.type !== "tuple_pattern") return bindLocal(target, value, build);
  for (const [position, part] of target.children.entries()) bindAll(part, item(value, position), build);
}
