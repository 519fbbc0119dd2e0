// What a condition shows about the variables that it tests.
import type { FactsBuilder } from "../../facts/builder.js";
import {
  construct,
  externalType,
  first,
  guard,
  member,
  union,
  variant,
  type Term,
} from "../../facts/terms.js";
import { shortHash } from "../../syntax/hasher.js";
import type { SyntaxNode } from "../../syntax/tree.js";
import { stringValue } from "./naming.js";

const EXITS = new Set(["return_statement", "throw_statement", "continue_statement", "break_statement"]);
const EQUALITIES = new Map([
  ["===", true],
  ["==", true],
  ["!==", false],
  ["!=", false],
]);

/** The type of one string. The index holds no string's text, so the type is named by a hash. */
export function literalType(text: string): Term {
  return externalType(shortHash(text).toString(36));
}

/** Whether the code after a statement cannot be reached through it. */
export function exits(statement: SyntaxNode | undefined): boolean {
  return statement?.type === "statement_block"
    ? exits(statement.children.at(-1))
    : EXITS.has(statement?.type ?? "");
}

/** Narrows the variables that a condition tests, for the stretch in which it is known to hold or to fail. */
export function assume(
  test: SyntaxNode | undefined,
  holds: boolean,
  from: number,
  until: number,
  build: FactsBuilder,
): void {
  const operator = test?.field("operator")?.type;
  const isEquality = EQUALITIES.get(operator ?? "");
  const narrow = (subject: SyntaxNode | undefined, type: Term | undefined) => {
    if (subject?.type === "identifier" && type) build.narrow(subject.text, type, from, until);
  };

  if (test?.type === "parenthesized_expression") assume(test.first, holds, from, until, build);
  else if (operator === "!") assume(test?.field("argument"), !holds, from, until, build);
  else if (operator === (holds ? "&&" : "||")) {
    for (const side of test?.children ?? []) assume(side, holds, from, until, build);
  } else if (isEquality !== undefined) {
    assumeTag(test?.field("left"), [test?.field("right")], isEquality === holds, from, until, build);
  } else if (holds && operator === "instanceof") {
    const type = dottedName(test?.field("right"), build);
    narrow(test?.field("left"), type && construct(type));
  } else if (holds && test?.type === "call_expression") {
    const predicate = dottedName(test.field("function"), build);
    const subject = test.field("arguments")?.first;
    narrow(subject, predicate && subject && first(guard(predicate), build.name(subject)));
  }
}

/** Narrows `shape`, where `shape.kind` is known to equal one of `tags`, or known to differ from the only one. */
export function assumeTag(
  field: SyntaxNode | undefined,
  tags: readonly (SyntaxNode | undefined)[],
  isEqual: boolean,
  from: number,
  until: number,
  build: FactsBuilder,
): void {
  const subject = field?.type === "member_expression" ? field.field("object") : undefined;
  if (subject?.type !== "identifier") return;
  const types = tags.map((tag) => tagType(tag, build));
  if (!types.every((type) => type !== undefined)) return;
  const name = field?.field("property")?.text ?? "";
  build.narrow(subject.text, variant(build.name(subject), name, union(types), isEqual), from, until);
}

/** A tag is a string, or a member of an enum. */
function tagType(tag: SyntaxNode | undefined, build: FactsBuilder): Term | undefined {
  const text = stringValue(tag);
  if (text !== undefined) return literalType(text);
  return tag?.type === "member_expression" && /^[A-Z]/.test(tag.text) ? dottedName(tag, build) : undefined;
}

/** What `a` or `a.b.c` names, without recording a second use of it. */
function dottedName(node: SyntaxNode | undefined, build: FactsBuilder): Term | undefined {
  if (node?.type === "identifier") return build.name(node);
  const owner = node?.type === "member_expression" ? dottedName(node.field("object"), build) : undefined;
  return owner && member(owner, node?.field("property")?.text ?? "");
}
