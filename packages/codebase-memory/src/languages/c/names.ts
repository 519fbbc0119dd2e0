// The members of a namespace are declared at the top of the file under their qualified names, such as `net::http::get`.
// A name that is not local is therefore looked up under each qualified name that it could be short for.
import type { FactsBuilder } from "../../facts/builder.js";
import {
  EXTERNAL,
  UNKNOWN,
  builtin,
  first,
  free,
  instance,
  member,
  type Draft,
  type Term,
} from "../../facts/terms.js";
import type { SyntaxNode } from "../../syntax/tree.js";

/** The surroundings of the code that is being read. */
export interface Place {
  /** The namespaces and classes around it, outermost first. */
  path: readonly string[];
  /** An instance of each class around it, innermost first. */
  receivers: readonly Term[];
  /** The namespaces that `using namespace` or a namespace alias has made available. */
  usings: { namespace: string; alias?: string }[];
  /** The code is in an anonymous namespace. */
  isInternal: boolean;
  /** The template parameters of the declaration that comes next. */
  templateParameters?: Draft[];
}

/** One name of `a::B<T>::c`. In `::a`, the first segment has an empty name. */
export interface Segment {
  node: SyntaxNode;
  name: string;
  typeArguments: Term[];
}

const places = new WeakMap<FactsBuilder, Place>();

export function placeOf(build: FactsBuilder): Place {
  let place = places.get(build);
  if (!place) places.set(build, (place = { path: [], receivers: [], usings: [], isInternal: false }));
  return place;
}

export function inPlace<Result>(build: FactsBuilder, change: Partial<Place>, read: () => Result): Result {
  const outer = placeOf(build);
  places.set(build, { ...outer, templateParameters: undefined, ...change });
  const result = read();
  places.set(build, outer);
  return result;
}

export function isC(build: FactsBuilder): boolean {
  return build.path.endsWith(".c");
}

export function segmentsOf(node: SyntaxNode | undefined, build: FactsBuilder): Segment[] {
  if (!node) return [];
  switch (node.type) {
    case "qualified_identifier": {
      const scope = node.field("scope");
      const outer = scope ? segmentsOf(scope, build) : [{ node, name: "", typeArguments: [] }];
      return [...outer, ...segmentsOf(node.children.at(-1), build)];
    }
    case "nested_namespace_specifier":
    case "dependent_name":
      return node.children.flatMap((child) => segmentsOf(child, build));
    case "template_type":
    case "template_function":
    case "template_method": {
      const typeArguments = build.readAll(node.field("arguments")?.children);
      return segmentsOf(node.field("name"), build).map((segment) => ({ ...segment, typeArguments }));
    }
    case "operator_cast":
      return [{ node, name: `operator ${node.field("type")?.text}`, typeArguments: [] }];
    case "operator_name":
    case "destructor_name":
      return [{ node, name: node.text.replace(/(?<!\w)\s+|\s+(?!\w)/g, ""), typeArguments: [] }];
    default:
      return [{ node, name: node.text, typeArguments: [] }];
  }
}

/** The possible meanings of a name, from the nearest scope outwards. The first that is found is the right one. */
export function meaningsOf(segments: readonly Segment[], build: FactsBuilder): Term[] {
  const [start, last] = [segments[0], segments.at(-1)];
  if (!start || !last) return [];
  if (start.name === "std" && segments.length === 2) return [member(EXTERNAL, last.name), builtin(last.name)];
  if (start.name === "std") return [member(ownerOf(segments, build), last.name), EXTERNAL];
  if (segments.length === 1 && build.scope.find(last.name)) return [build.name(last.node, "both")];

  const inNamespaces = qualifiedNamesOf(segments, build).map(free);
  if (segments.length === 1)
    return [...placeOf(build).receivers.map((receiver) => member(receiver, last.name)), ...inNamespaces];
  return start.name === "" && segments.length === 2
    ? inNamespaces
    : [...inNamespaces, member(ownerOf(segments, build), last.name)];
}

/**
 * What a name means where only a type can stand. A field can have the name of a type, as in `struct list *list`, and
 * so can a local variable if the type is written with its tag.
 */
export function typeNamed(segments: readonly Segment[], hasTag: boolean, build: FactsBuilder): Term {
  const [only] = segments;
  if (!only || segments.length > 1) return named(segments, build);
  const meanings = build.scope.find(only.name)?.meanings;
  if (meanings && !hasTag) return build.name(only.node, "both");
  return first(
    meanings?.findLast(({ term }) => term.op === "declared" && term.role !== "function")?.term ?? UNKNOWN,
    ...placeOf(build).receivers.map((receiver) => member(receiver, typeKey(only.name))),
    ...qualifiedNamesOf(segments, build).map(free),
  );
}

/** A type in a class is also filed under this key, where no field of the same name can hide it. */
const typeKey = (name: string) => `type ${name}`;

export function named(segments: readonly Segment[], build: FactsBuilder): Term {
  return firstOf(meaningsOf(segments, build));
}

/** A lone name is kept as it is, because only then is it recognised as a local variable's. */
export function firstOf(meanings: readonly Term[]): Term {
  return (meanings.length === 1 && meanings[0]) || first(...meanings);
}

/** Records the uses of the classes that qualify a name, such as `Status` in `Status::OK`. */
export function useQualifiers(segments: readonly Segment[], build: FactsBuilder): void {
  if (segments.length < 2 || segments[0]?.name === "std") return;
  for (const [position, { node, name }] of segments.slice(0, -1).entries())
    if (name !== "") build.use("type", typeNamed(segments.slice(0, position + 1), false, build), node);
}

/** An instance of the class that qualifies the last name. */
export function ownerOf(segments: readonly Segment[], build: FactsBuilder): Term {
  const outer = segments.slice(0, -1);
  return outer.length === 0 ? UNKNOWN : instance(named(outer, build), outer.at(-1)?.typeArguments);
}

export function qualifiedNamesOf(segments: readonly Segment[], build: FactsBuilder): string[] {
  const names = segments.map(({ name }) => name);
  if (names[0] === "") return [names.slice(1).join("::")];

  const { path, usings } = placeOf(build);
  const written = names.join("::");
  const around = path.map((_, depth) => `${path.slice(0, path.length - depth).join("::")}::${written}`);
  const used = usings.flatMap(({ namespace, alias }) => {
    if (alias === undefined) return `${namespace}::${written}`;
    return alias === names[0] ? [namespace, ...names.slice(1)].join("::") : [];
  });
  return [...around, ...used, written];
}

/** Declares a name in the function, class or namespace that is being read. */
export function introduce(
  names: readonly string[],
  build: FactsBuilder,
  declare: (key: string) => Draft,
): Draft {
  const name = names.at(-1) ?? "";
  if (build.body && build.container.role !== "class") {
    const draft = declare(name);
    build.scope.bind(name, draft, "both");
    return draft;
  }
  if (build.container.role === "class") {
    const draft = build.container.add(declare(name));
    if (draft.role === "class" || draft.role === "typeAlias")
      build.container.add(build.declare(typeKey(name), "alias", draft));
    return draft;
  }
  return build.module.add(declare([...placeOf(build).path, ...names].join("::")));
}
