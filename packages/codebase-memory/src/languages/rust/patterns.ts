import type { FactsBuilder } from "../../facts/builder.js";
import { UNKNOWN, elementOf, first, instance, item, member, valueOf, type Term } from "../../facts/terms.js";
import type { SyntaxNode } from "../../syntax/tree.js";
import { useField } from "./calls.js";
import { fieldName, isCapitalized, nameOf } from "./naming.js";
import { pathTerm, segmentsOf, type Segment } from "./paths.js";

/** Binds the names in a pattern to the parts of `value`. A name is in scope from `from`, and hides earlier ones. */
export function bindPattern(
  pattern: SyntaxNode | undefined,
  value: Term,
  build: FactsBuilder,
  from = -1,
): void {
  if (!pattern) return;
  const bind = (part: SyntaxNode | undefined, held: Term) => bindPattern(part, held, build, from);

  switch (pattern.type) {
    case "self":
    case "identifier":
    case "shorthand_field_identifier":
      if (isCapitalized(pattern.text)) build.read(pattern);
      else bindLocal(pattern, value, build, from);
      return;
    case "tuple_pattern":
      for (const [part, position] of positioned(partsOf(pattern))) bind(part, item(value, position));
      return;
    case "slice_pattern":
      for (const part of pattern.children) bind(part, part.text.endsWith("..") ? value : elementOf(value));
      return;
    case "tuple_struct_pattern": {
      const { fieldOf } = readVariant(segmentsOf(pattern.field("type"), build), value, build);
      for (const [part, position] of positioned(partsOf(pattern))) bind(part, fieldOf(position));
      return;
    }
    case "struct_pattern": {
      const { named, fieldOf } = readVariant(segmentsOf(pattern.field("type"), build), value, build);
      for (const part of pattern.children) {
        const name = part.type === "field_pattern" ? part.field("name") : undefined;
        if (!name) continue;
        useField("read", named, name, build);
        bind(part.field("pattern") ?? name, fieldOf(nameOf(name)));
      }
      return;
    }
    case "scoped_identifier":
      build.read(pattern);
      return;
    default:
      for (const part of pattern.children) if (part.role !== "condition") bind(part, value);
  }
}

export function bindLocal(name: SyntaxNode, value: Term, build: FactsBuilder, from = -1): void {
  build.local(name);
  bindFrom(from, nameOf(name), valueOf(value), build);
}

/** From `from` on, the name means `term` and hides its earlier meanings. */
export function bindFrom(from: number, name: string, term: Term, build: FactsBuilder): void {
  const meaning = { term, from, certainUntil: Infinity, isStrictlyOrdered: true };
  build.scope.binding(name).meanings.push({ ...meaning, space: "value" });
}

interface Variant {
  /** The struct or the variant that the path names. */
  named: Term;
  /** What one of its fields holds in the matched value. */
  fieldOf: (field: string | number) => Term;
}

/** Reads the path of a struct or a variant in a pattern that matches `value`. */
function readVariant(path: readonly Segment[], value: Term, build: FactsBuilder): Variant {
  const holding = (held: Term): Variant => ({ named: UNKNOWN, fieldOf: () => held });
  const last = path.at(-1);
  if (!last) return holding(UNKNOWN);
  const named = build.use("read", pathTerm(path, build, "value"), last.node);
  if (
    /^(Some|Ok|Ready)$/.test(last.name) &&
    !isCapitalized(path.at(-2)?.name.replace(/Option|Result|Poll/, "") ?? "")
  )
    return holding(elementOf(value));
  if (last.name === "Err" && path.length === 1) return holding(member(value, "_error_"));

  // The value knows the type's arguments, and the path is known even when the value is not.
  const owners = [member(value, last.name), value, named];
  return {
    named: last.name === "Self" ? named : instance(named),
    fieldOf: (field) => first(...owners.map((owner) => member(owner, fieldName(field)))),
  };
}

/** The parts of a pattern. They include `_`, which has a position although the grammar gives it no named node. */
function partsOf(pattern: SyntaxNode): SyntaxNode[] {
  const parts: SyntaxNode[] = [];
  for (let part = pattern.child(")")?.previous; part && part.type !== "("; part = part.previous) {
    if (part.type !== "," && !part.isComment) parts.push(part);
  }
  return parts.reverse();
}

/** Parts after `..` are counted from the end. */
function positioned(parts: readonly SyntaxNode[]): [SyntaxNode, number][] {
  const rest = parts.findIndex(({ type }) => type === "remaining_field_pattern");
  return parts.map((part, position) => [
    part,
    rest < 0 || position < rest ? position : position - parts.length,
  ]);
}
