// Strings that name a symbol: the keys of a `TypedDict` or of a constant, and the names in `__all__`.
import type { FactsBuilder } from "../../facts/builder.js";
import { UNKNOWN, key, member, type Draft, type Term } from "../../facts/terms.js";
import type { SyntaxNode } from "../../syntax/tree.js";
import { plainContent } from "./dotted-strings.js";

/** A constant with more keys than this is a table of data, and its keys are not symbols. */
const MAX_KEYS = 20;

/** The content of a string literal, if that is a plain name. */
function nameIn(node: SyntaxNode | undefined): SyntaxNode | undefined {
  const content = plainContent(node);
  return content && /^[\p{L}_][\p{L}\d_]*$/u.test(content.text) ? content : undefined;
}

/** Records that a string selects a key of `owner`, and returns that key. */
export function useKey(
  role: "read" | "write",
  owner: Term,
  node: SyntaxNode | undefined,
  build: FactsBuilder,
): Term {
  const name = owner === UNKNOWN ? undefined : nameIn(node);
  return name ? build.use(role, key(owner, name.text), name) : UNKNOWN;
}

/** Makes a symbol of each key of a small constant dictionary. */
export function publishKeys(constant: Draft, dictionary: SyntaxNode, build: FactsBuilder): void {
  const pairs = dictionary.children;
  if (pairs.length > MAX_KEYS || !pairs.every((pair) => nameIn(pair.field("key")))) return;
  for (const node of pairs) {
    const nameNode = nameIn(node.field("key"));
    const draft = constant.add(build.declare(nameNode?.text ?? "", "variable"));
    const isExported = constant.symbol?.isExported ?? false;
    build.publish(draft, "property", { node, nameNode, body: node.field("value"), isExported });
    if (!nameNode) continue;
    build.use("write", draft, nameNode);
    // The key may also name a field of some class, as it does in `Order(**DEFAULTS)`.
    build.use("write", member(UNKNOWN, draft.name), nameNode);
  }
}

/** Each name in `__all__` is exported, and may be defined further down. */
export function readExportList(list: SyntaxNode | undefined, build: FactsBuilder): void {
  for (const each of list?.children ?? []) {
    const name = nameIn(each);
    if (name) build.use("import", { ...build.name(name), position: name.tree.source.length }, name);
    else if (each.type === "list" || each.type === "tuple") readExportList(each, build);
  }
}
