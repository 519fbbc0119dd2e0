import type { FactsBuilder } from "../../facts/builder.js";
import { EXTERNAL, UNKNOWN, builtin, first, instance, member, type Term } from "../../facts/terms.js";
import type { SyntaxNode } from "../../syntax/tree.js";
import { isCapitalized, moduleName, nameOf } from "./naming.js";
import { PRELUDE_NAMES, PRIMITIVES } from "./prelude.js";

/** One name of a path such as `crate::list::List::<T>::new`. */
export interface Segment {
  node: SyntaxNode;
  name: string;
  typeArguments?: Term[];
  /** The type in `<T as Trait>`. Only the first segment can have one. */
  type?: Term;
}

const STANDARD_CRATES = new Set(["std", "core", "alloc"]);

export function segmentsOf(node: SyntaxNode | undefined, build: FactsBuilder): Segment[] {
  if (!node) return [];
  switch (node.type) {
    case "scoped_identifier":
    case "scoped_type_identifier":
      return [...segmentsOf(node.field("path"), build), ...segmentsOf(node.field("name"), build)];
    case "generic_type":
    case "generic_type_with_turbofish":
    case "generic_function": {
      const segments = segmentsOf(node.first, build);
      const last = segments.at(-1);
      if (last) last.typeArguments = readTypeArguments(node.field("type_arguments"), build);
      return segments;
    }
    case "bracketed_type": {
      const inner = node.first;
      const types = inner?.type === "qualified_type" ? build.readAll(inner.children) : [build.read(inner)];
      return [{ node, name: "", type: first(...types) }];
    }
    default:
      return [{ node, name: nameOf(node) }];
  }
}

/** The prelude takes an associated type, such as `Item = T`, as one more argument. */
export function readTypeArguments(list: SyntaxNode | undefined, build: FactsBuilder): Term[] {
  return (list?.children ?? [])
    .filter(({ type }) => type !== "lifetime")
    .map((node) => build.read(node.type === "type_binding" ? node.field("type") : node));
}

/** The declaration that a path names. */
export function pathTerm(segments: readonly Segment[], build: FactsBuilder, space: "value" | "type"): Term {
  const last = segments.at(-1);
  if (!last) return UNKNOWN;
  if (segments.length === 1) return build.name(last.node, space, last.name);

  const named = member(readQualifier(segments, build), last.name);
  // A `Result` or a `HashMap` from any other crate is assumed to hold its values like the standard one.
  const isStandard = PRELUDE_NAMES.has(last.name) && !isCapitalized(segments.at(-2)?.name ?? "");
  return isStandard ? first(named, builtin(last.name)) : named;
}

/** What a path stands for without its last name. If that is a module, this records the use of it. */
function readQualifier(path: readonly Segment[], build: FactsBuilder): Term {
  const owner = ownerTerm(path.slice(0, -1), build);
  const last = path.at(-2);
  return last && (owner.op === "member" || owner.op === "first") && !last.type
    ? build.use("read", owner, last.node)
    : owner;
}

/** The meaning of a path before `::`. A type is returned as a value of that type, which has all of its members. */
export function ownerTerm(segments: readonly Segment[], build: FactsBuilder): Term {
  const last = segments.at(-1);
  if (!last) return UNKNOWN;
  const { node, name, type, typeArguments } = last;
  if (type) return type;

  if (isCapitalized(name) || PRIMITIVES.has(name)) {
    if (name === "Self") return build.name(node, "type");
    return instance(build.use("type", pathTerm(segments, build, "type"), node), typeArguments);
  }
  if (segments.length > 1) return member(readQualifier(segments, build), moduleName(name));
  if (name === "crate") return build.import(name, node, { isTentative: true });
  if (STANDARD_CRATES.has(name)) return EXTERNAL;

  const local = build.name(node, "type", moduleName(name));
  if (name === "self" || name === "super") return local;
  return first(local, build.import(name, node, { isTentative: true }));
}
