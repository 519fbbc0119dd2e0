// An `impl` is shared under its type's name, so that the resolver finds it from any file.
import type { FactsBuilder, Readers, SymbolOptions } from "../../facts/builder.js";
import { UNKNOWN, type Draft, type Term } from "../../facts/terms.js";
import type { SyntaxNode } from "../../syntax/tree.js";
import { declarationOf, implName, isPublic, nameOf } from "./naming.js";
import { readGenerics, readNamedType, typeParameterNamed } from "./types.js";

const MAX_RENAMINGS = 4;

export const implReaders: Readers = {
  impl_item(node, build) {
    const type = withoutReference(node.field("type"));
    const name = typeNameOf(type);
    const impl = build.share(build.declare(implName(originalName(name, build)), "object"));

    build.within(impl, () =>
      build.inScope("block", () => {
        readGenerics(node, build);
        const parameter = typeParameterNamed(name, build);
        placeParameters(type, build);
        const itself = build.read(type);
        impl.values.push(itself);
        build.scope.bind("Self", itself, "both");
        build.read(node.field("body"));

        // If this file declares the type, the use of the trait is recorded inside the type, which is what implements
        // it.
        impl.bases.push(
          ...build.within(declarationOf(name, build) ?? impl, () => readTrait(node, impl, build)),
        );
        if (parameter && type?.index === node.field("type")?.index) extendBounds(impl, parameter, build);
      }),
    );
  },
};

/** The qualifier and the visibility of an item in a trait or an `impl`. Other items get no options. */
export function memberOptions(item: SyntaxNode, build: FactsBuilder): Partial<SymbolOptions> {
  const owner = item.parent?.parent;
  if (owner?.type === "trait_item") return { isExported: isPublic(owner) };
  if (owner?.type !== "impl_item") return {};

  const name = typeNameOf(withoutReference(owner.field("type")));
  const qualifier = declarationOf(name, build)?.symbol?.qualifiedName ?? name;
  return { qualifier, isExported: isPublic(item) || owner.field("trait") !== undefined };
}

function withoutReference(type: SyntaxNode | undefined): SyntaxNode | undefined {
  const isWrapper = /^(reference|pointer|dynamic)_type$/.test(type?.type ?? "");
  return isWrapper ? withoutReference(type?.children.at(-1)) : type;
}

function typeNameOf(type: SyntaxNode | undefined): string {
  if (type?.type === "array_type") return "_slice_";
  if (type?.type === "generic_type" || type?.type === "bounded_type")
    return typeNameOf(withoutReference(type.first));
  return nameOf(type?.field("name") ?? type).replace(/\s+/g, "");
}

/** Follows this file's `type A = B` and `use B as A` from `A` to `B`. */
function originalName(alias: string, build: FactsBuilder): string {
  let name = alias;
  for (let count = 0; count < MAX_RENAMINGS; count++) {
    const draft = declarationOf(name, build);
    if (draft?.role === "alias" || draft?.role === "typeAlias") name = lastNameIn(draft.values[0]) ?? name;
  }
  return name;
}

function lastNameIn(term: Term | undefined): string | undefined {
  if (!term || term.op === "declared") return undefined;
  if (term.op === "name") return term.name;
  return term.op === "member" || term.op === "builtin" ? String(term.label) : lastNameIn(term.operands[0]);
}

/** `impl<E> Set<E>` renames the type's parameters, so each new name is tied to its position. */
function placeParameters(type: SyntaxNode | undefined, build: FactsBuilder): void {
  const written = type?.field("type_arguments")?.children ?? (type?.field("element") ? type.children : []);
  for (const [position, { text }] of written.filter((each) => each.type !== "lifetime").entries()) {
    const parameter = typeParameterNamed(text, build);
    if (parameter) parameter.position = position;
  }
}

function readTrait(node: SyntaxNode, impl: Draft, build: FactsBuilder): Term[] {
  const trait = node.field("trait");
  if (!trait || node.has("!")) return [];
  const associated = impl.members.filter(({ role }) => role === "typeAlias");
  const inOrder = associated.toSorted((a, b) => Number(b.name === "Item") - Number(a.name === "Item"));
  return [
    readNamedType(
      trait,
      build,
      "supertype",
      inOrder.map(({ values }) => values[0] ?? UNKNOWN),
    ),
  ];
}

/** `impl<T: Read> ReadExt for T` adds its methods to every type that implements `Read`. */
function extendBounds(impl: Draft, parameter: Draft, build: FactsBuilder): void {
  for (const bound of parameter.values) {
    const name = lastNameIn(bound);
    if (name === undefined) continue;
    const extension = build.share(build.declare(implName(name), "object", bound));
    extension.members = impl.members;
    extension.bases.push(...impl.bases);
  }
}
