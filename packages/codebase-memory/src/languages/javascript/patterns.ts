import type { FactsBuilder } from "../../facts/builder.js";
import type { Binding } from "../../facts/scope.js";
import { item, likeInstance, member, union, type Term } from "../../facts/terms.js";
import type { SyntaxNode } from "../../syntax/tree.js";
import { propertyName, startOfKey } from "./naming.js";

/** Matches a pattern against `value`, and calls `bind` with each name and the part that it gets. */
export function destructure(
  pattern: SyntaxNode | undefined,
  value: Term,
  build: FactsBuilder,
  bind: (name: SyntaxNode, part: Term) => void,
): void {
  const into = (inner: SyntaxNode | undefined, part: Term) => destructure(inner, part, build, bind);

  switch (pattern?.type) {
    case "identifier":
    case "this":
    case "shorthand_property_identifier_pattern":
      return bind(pattern, value);
    case "assignment_pattern":
    case "object_assignment_pattern":
      return into(pattern.field("left"), union([value, fallbackOf(pattern.field("right"), value, build)]));
    case "rest_pattern":
      return into(pattern.first, value);
    case "array_pattern":
      for (const part of pattern.children) {
        into(part, part.type === "rest_pattern" ? value : item(value, commasBefore(part)));
      }
      return;
    case "object_pattern":
      for (const part of pattern.children) {
        if (part.type === "rest_pattern") into(part, value);
        else if (part.type === "pair_pattern") {
          const key = part.field("key");
          build.readInside(key);
          into(part.field("value"), readKey(key, value, build));
        } else into(part, readKey(part.field("left") ?? part, value, build));
      }
      return;
    default:
      build.read(pattern);
  }
}

export function bindLocal(name: SyntaxNode, value: Term, build: FactsBuilder, scope = build.scope): Binding {
  build.local(name);
  return scope.bind(name.text, value);
}

/** Assigns to a variable that is already declared. The variable may hold `value` from the position `from` on. */
export function assignName(name: SyntaxNode, value: Term, from: number, build: FactsBuilder): void {
  build.use("write", build.name(name), name);
  const binding = build.scope.find(name.text);
  // What a test showed about the old value does not hold for the new one.
  for (const meaning of binding?.meanings ?? []) {
    if (meaning.isNarrowing) meaning.certainUntil = Math.min(meaning.certainUntil, from);
  }
  if (!binding || binding.isTyped) return;
  if (binding.variable) binding.variable.values.push(value);
  else binding.meanings.push({ term: value, space: "value", from, certainUntil: -1 });
}

/** The key of an object pattern reads a member, or imports it if the object is a module. */
function readKey(key: SyntaxNode | undefined, object: Term, build: FactsBuilder): Term {
  const name = key?.type.startsWith("shorthand") ? key.text : propertyName(key);
  if (!key || name === undefined) return member(object, "");
  const isModule = object.op === "import" || (object.op === "first" && isDynamicImport(key));
  return build.useAt(isModule ? "import" : "read", member(object, name), startOfKey(key));
}

/** Whether the key is in the pattern of `const { key } = await import("…")`. */
function isDynamicImport(key: SyntaxNode): boolean {
  const pattern = key.parent?.type === "object_pattern" ? key.parent : key.parent?.parent;
  return pattern?.parent?.field("value")?.first?.field("function")?.type === "import";
}

export function fallbackOf(node: SyntaxNode | undefined, expected: Term, build: FactsBuilder): Term {
  const value = build.read(node, expected);
  return value.op === "name" || value.op === "member" ? likeInstance(value) : value;
}

/** An array pattern can have holes, so its commas give a part's position. */
function commasBefore(part: SyntaxNode): number {
  let commas = 0;
  for (let before = part.previous; before; before = before.previous) if (before.type === ",") commas++;
  return commas;
}
