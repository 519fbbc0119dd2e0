import type { FactsBuilder, Reader, Readers } from "../../facts/builder.js";
import { UNKNOWN, elementOf, first, instance, tuple, valueOf, type Term } from "../../facts/terms.js";
import { NAMED, SyntaxNode } from "../../syntax/tree.js";
import { assignVariable, readBranch, readVariable, widenVariable } from "../dynamic/variables.js";
import { tagsIn, variableTypes } from "./docblocks.js";
import { readClosure } from "./functions.js";
import { assignProperty } from "./members.js";
import { classNamed, contextOf } from "./names.js";
import { markLocal } from "./variables.js";

const NO_HINTS: ReadonlyMap<string, Term> = new Map();

/**
 * An `@var` comment gives a variable its type from there on, and takes priority over the next statement's assignment.
 */
const statements: Reader = ({ tree, index }, build) => {
  const context = contextOf(build);
  let hints = NO_HINTS;
  for (let at = index + 1, end = tree.after(index); at < end; at = tree.after(at)) {
    const node = new SyntaxNode(tree, at);
    if (node.type === "comment") {
      const types = variableTypes(tagsIn(node.text), ["var"], build);
      for (const [name, type] of types) assignVariable(name, type, node.end, build);
      if (types.size > 0) hints = new Map([...hints, ...types]);
    } else if (tree.flagsAt(at) === NAMED) {
      context.hints = hints;
      build.read(node);
      context.hints = hints = NO_HINTS;
    }
  }
};

const block: Reader = (node, build) => readBranch(node, build, statements);

const assignment: Reader = (node, build) => {
  const closure = readNamedClosure(node, build);
  if (closure) return closure;
  const value = build.read(node.field("right"));
  assign(node.field("left"), value, node.end, build);
  return value;
};

const conditional: Reader = (node, build) => {
  const [condition, body] = [node.field("condition"), node.field("body")];
  build.read(condition);
  if (body) narrow(condition, true, body.start, body.end, build);
  readBranch(body, build);

  const holdsAfter = node.type === "if_statement" && leaves(body);
  narrow(condition, false, body?.end ?? node.end, holdsAfter ? build.blockEnd : node.end, build);
  for (const alternative of node.fields("alternative")) readBranch(alternative, build);
};

const label: Reader = (node, build) => build.local(node.first);

export const statementReaders: Readers = {
  program: statements,
  compound_statement: block,
  colon_block: block,
  case_statement: block,
  default_statement: block,
  if_statement: conditional,
  else_if_clause: conditional,
  while_statement: conditional,
  assignment_expression: assignment,
  reference_assignment_expression: assignment,
  goto_statement: label,
  named_label_statement: label,

  augmented_assignment_expression(node, build) {
    const [left, value] = [node.field("left"), build.read(node.field("right"))];
    if (node.field("operator")?.type !== "??=") return void build.read(left);
    assign(left, value, node.end, build, widenVariable);
    return value;
  },

  foreach_statement(node, build) {
    const [collection, target, ...body] = node.children;
    const element = valueOf(elementOf(build.read(collection)));
    const [key, value] = target?.type === "pair" ? target.children : [undefined, target];
    build.inBlock(node, () => {
      assign(key, UNKNOWN, target?.end ?? node.start, build);
      assign(value, element, target?.end ?? node.start, build);
      build.readAll(body);
    });
  },

  catch_clause(node, build) {
    build.inBlock(node, () => {
      assign(node.field("name"), build.read(node.field("type")), node.start, build);
      build.read(node.field("body"));
    });
  },
};

/** Makes a symbol of the closure in `$name = function (…) { … }`, if that stands in a function. */
function readNamedClosure(node: SyntaxNode, build: FactsBuilder): Term | undefined {
  const [variable, closure] = [node.field("left"), node.field("right")];
  const isClosure = closure?.type === "anonymous_function" || closure?.type === "arrow_function";
  if (!isClosure || variable?.type !== "variable_name" || !build.body) return undefined;

  const draft = build.declare(variable.text.slice(1), "function");
  build.publishClosure(draft, { node, nameNode: variable.first, body: closure.field("body") });
  // It is assigned first, because a closure can call itself through `use (&$name)`.
  assignVariable(variable.text, draft, node.start, build);
  return readClosure(closure, draft, build);
}

function assign(
  target: SyntaxNode | undefined,
  value: Term,
  from: number,
  build: FactsBuilder,
  store = assignVariable,
): void {
  if (!target) return;
  const { hints } = contextOf(build);
  switch (target.type) {
    case "variable_name":
      markLocal(target, build);
      return store(
        target.text,
        hints.get(target.text) ?? first(hints.get("") ?? UNKNOWN, value),
        from,
        build,
      );
    case "by_ref":
      return assign(target.first, value, from, build, store);
    case "list_literal":
      // The parts of a destructured array seldom share a type, so they are left unknown.
      for (const part of target.children) assign(part, UNKNOWN, from, build, store);
      return;
    case "subscript_expression":
      build.readAll(target.children.slice(1));
      return assign(target.first, value === UNKNOWN ? value : tuple([value]), from, build, widenVariable);
    default: {
      build.read(target);
      const name = ownPropertyName(target);
      if (name && value !== UNKNOWN) assignProperty(name, value, build);
    }
  }
}

/** The property's name, if the target is `$this->name`, `self::$name` or `static::$name`. */
function ownPropertyName(target: SyntaxNode): string | undefined {
  const name = target.field("name");
  if (target.field("scope")?.type === "relative_scope") return name?.text;
  return target.field("object")?.text === "$this" && name?.type === "name" ? `$${name.text}` : undefined;
}

/** Notes what `instanceof` proves between two positions, where `condition` is known to be `outcome`. */
export function narrow(
  condition: SyntaxNode | undefined,
  outcome: boolean,
  from: number,
  until: number,
  build: FactsBuilder,
): void {
  if (!condition) return;
  const operator = condition.field("operator")?.type;
  const [left, right] = [condition.field("left"), condition.field("right")];

  if (condition.type === "parenthesized_expression") narrow(condition.first, outcome, from, until, build);
  else if (operator === "!") narrow(condition.field("argument"), !outcome, from, until, build);
  else if (operator === (outcome ? "&&" : "||")) {
    for (const side of [left, right]) narrow(side, outcome, from, until, build);
  } else if (operator === "instanceof" && outcome && left?.type === "variable_name" && right) {
    if (right.text.startsWith("$")) return;
    // The variable keeps its own type too, which may have methods that the tested one lacks.
    const both = build.declare("", "object");
    both.bases.push(instance(classNamed(right.text, build)), readVariable(left, build));
    build.narrow(left.text, both, from, until);
  }
}

function leaves(body: SyntaxNode | undefined): boolean {
  const statement = body?.type === "compound_statement" ? body.children.at(-1) : body;
  return (
    /^(return|continue|break|exit)_/.test(statement?.type ?? "") ||
    statement?.first?.type === "throw_expression"
  );
}
