// A name can mean a value, a method and a type at once, and each has a key of its own.
import type { FactsBuilder } from "../../facts/builder.js";
import { methodKey } from "../../facts/model.js";
import { UNKNOWN, builtin, first, member, type Term } from "../../facts/terms.js";
import type { SyntaxNode } from "../../syntax/tree.js";
import { foreignType, local, nonLocal, typeKey } from "../nominal/names.js";
import { splitQualifiedName } from "../nominal/qualified-names.js";

export const keysOf = (name: string) => [name, methodKey(name), typeKey(name)];

/** A case class has this member, which is its constructor. */
export const CASE_APPLY = "_apply_";

export function lookUp(node: SyntaxNode, key: string, build: FactsBuilder): Term {
  return local(key, build) ?? nonLocal(node, build, key);
}

export function typeNamed(node: SyntaxNode, build: FactsBuilder): Term {
  return first(lookUp(node, typeKey(node.text), build), foreignType(node.text.replace(/^AnyRef$/, "Any")));
}

/**
 * What `key` means after the qualifier `path`, which may name a package, an object or a value. With no key, it is the
 * qualifier itself.
 */
export function inPath(
  path: readonly SyntaxNode[],
  name: string,
  build: FactsBuilder,
  { isImport = false } = {},
): (key?: string) => Term {
  const [start, ...rest] = path;
  if (!start) return () => UNKNOWN;
  const qualifier = path.map(({ text }) => text).join(".");
  const inPackage = (specifier: string, isTentative: boolean) =>
    splitQualifiedName(specifier).inside.reduce(
      (owner: Term, part, at, all) =>
        at === all.length - 1 && specifier !== qualifier ? owner : member(owner, part),
      build.import(specifier, start, { isTentative }),
    );

  const isLocal = local(start.text, build) !== undefined;
  const startsWithType = /^\p{Lu}/u.test(start.text);
  const owner = first(
    isLocal || startsWithType ? UNKNOWN : inPackage(`${qualifier}.${name}`, !isImport),
    // An object's name may be in lower case, like a package's.
    isLocal || rest.length === 0 || /\.\p{Lu}/u.test(qualifier) || startsWithType
      ? UNKNOWN
      : inPackage(qualifier, true),
    rest.reduce((outer, { text }) => member(outer, text), lookUp(start, start.text, build)),
  );
  const isStandard = /^(scala\b|(im)?mutable$|cats\b)/.test(qualifier);
  return (key) =>
    key === undefined ? owner : first(member(owner, key), isStandard ? builtin(key) : UNKNOWN);
}

/** The names in `a.b.c`, or nothing if it is another kind of expression. */
export function pathOf(node: SyntaxNode | undefined): SyntaxNode[] {
  if (node?.type === "identifier" || node?.type === "type_identifier") return [node];
  if (!node || !/^(field_expression|stable_(type_)?identifier)$/.test(node.type)) return [];
  const [owner, name] = node.children;
  const before = pathOf(owner);
  return name && before.length > 0 ? [...before, name] : [];
}

/** Records the uses of the objects in a qualifier. */
export function readQualifier(
  path: readonly SyntaxNode[],
  role: "read" | "import",
  build: FactsBuilder,
): void {
  for (const [at, part] of path.entries()) {
    if (!/^\p{Lu}/u.test(part.text)) continue;
    const keys = [part.text, typeKey(part.text)];
    const find =
      at === 0 ? (key: string) => lookUp(part, key, build) : inPath(path.slice(0, at), part.text, build);
    build.use(role, first(...keys.map((key) => find(key))), part);
  }
}
