import type { FactsBuilder } from "../../facts/builder.js";
import {
  UNKNOWN,
  elementOf,
  first,
  instance,
  item,
  member,
  parameterOf,
  valueOf,
  type Term,
} from "../../facts/terms.js";
import type { SyntaxNode } from "../../syntax/tree.js";
import { isCapitalized } from "../labelled/symbols.js";
import { bindLocal, typeKey } from "../nominal/names.js";
import { CASE_APPLY, inPath, lookUp, pathOf, readQualifier } from "./names.js";

/** Reads a pattern that is matched against `subject`. */
export function readPattern(
  node: SyntaxNode | undefined,
  subject: Term,
  build: FactsBuilder,
  bind = (name: SyntaxNode, value: Term) => bindLocal(name, value, build),
): void {
  const inner = (part: SyntaxNode | undefined, value: Term) => readPattern(part, value, build, bind);
  switch (node?.type) {
    case undefined:
      return;
    case "identifier":
      if (isCapitalized(node.text) || node.text.startsWith("`")) build.read(node);
      else bind(node, subject);
      return;
    case "stable_identifier":
      build.use("read", meaningsOf(node, build).value, node);
      return;
    case "typed_pattern":
      return inner(node.field("pattern"), build.read(node.field("type")));
    case "capture_pattern": {
      const [name, pattern] = node.children;
      const written = pattern?.type === "case_class_pattern" ? pattern.field("type") : undefined;
      inner(pattern, subject);
      return name && bind(name, first(written ? instance(typeOf(written, build)) : UNKNOWN, subject));
    }
    case "tuple_pattern":
      for (const [at, part] of node.children.entries())
        inner(part, node.children.length > 1 ? item(subject, at) : subject);
      return;
    case "infix_pattern": {
      const isList = /^(::|\+:)$/.test(node.field("operator")?.text ?? "");
      inner(node.field("left"), isList ? valueOf(elementOf(subject)) : UNKNOWN);
      return inner(node.field("right"), isList ? subject : UNKNOWN);
    }
    case "case_class_pattern": {
      const written = node.field("type");
      if (!written) return;
      const { type, value } = meaningsOf(written, build);
      build.use("read", first(type, value), written);
      const isContainer = /^(Some|Right|Success|List|Seq|Vector)$/.test(written.text);
      for (const [at, part] of node.fields("pattern").entries())
        inner(part, isContainer ? valueOf(elementOf(subject)) : parameterOf(member(type, CASE_APPLY), at));
      return;
    }
    case "alternative_pattern":
    case "identifiers":
      for (const part of node.children) inner(part, subject);
      return;
    default:
      for (const part of node?.children ?? []) inner(part, UNKNOWN);
  }
}

function finder(node: SyntaxNode, build: FactsBuilder) {
  const path = pathOf(node);
  const [qualifier, name = node] = [path.slice(0, -1), path.at(-1)];
  const find =
    qualifier.length > 0 ? inPath(qualifier, name.text, build) : (key: string) => lookUp(name, key, build);
  return { qualifier, name: name.text, find };
}

function typeOf(node: SyntaxNode, build: FactsBuilder): Term {
  const { name, find } = finder(node, build);
  return find(typeKey(name));
}

/** What a name in a pattern means as a type and as a value. */
function meaningsOf(node: SyntaxNode, build: FactsBuilder): { type: Term; value: Term } {
  const { qualifier, name, find } = finder(node, build);
  readQualifier(qualifier, "read", build);
  return { type: find(typeKey(name)), value: find(name) };
}
