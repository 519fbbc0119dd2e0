import type { FactsBuilder, SymbolOptions } from "../../facts/builder.js";
import { commentAbove } from "../../facts/documentation.js";
import type { SymbolKind } from "../../facts/symbol-kinds.js";
import type { Draft } from "../../facts/terms.js";
import type { SyntaxNode } from "../../syntax/tree.js";
import { words } from "../words.js";
import { isAlternative } from "./item-macros.js";
import { isPublic, nameOf } from "./naming.js";

/** The `cfg` settings that count as set. Every feature counts as enabled too. */
const SETTINGS = words(`
  unix test debug_assertions target_os="linux" target_family="unix" target_arch="x86_64" target_env="gnu"
  target_endian="little" target_pointer_width="64" target_feature="sse2" panic="unwind"`);

/** The attributes before an item, in order. */
export function attributesOf(item: SyntaxNode): SyntaxNode[] {
  const attributes: SyntaxNode[] = [];
  for (let node = item.previous; node?.isComment || node?.type === "attribute_item"; node = node.previous) {
    if (!node.isComment) attributes.push(node);
  }
  return attributes.reverse();
}

export function attributesNamed(item: SyntaxNode, name: string): SyntaxNode[] {
  return attributesOf(item).flatMap(({ first }) => (first?.first?.text === name ? [first] : []));
}

/** Whether an item is built for Linux with every feature. If two items share a name, calls lead to the built one. */
export function isConfigured(item: SyntaxNode): boolean {
  if (isAlternative(item)) return false;
  return attributesNamed(item, "cfg").every((cfg) => conditionsIn(cfg.field("arguments")).every(Boolean));
}

function conditionsIn(list: SyntaxNode | undefined): boolean[] {
  const parts = list?.children ?? [];
  return parts.flatMap(({ type, text }, position) => {
    if (type !== "identifier") return [];
    const next = parts[position + 1];
    if (next?.type === "string_literal")
      return text === "feature" || text === "target_has_atomic" || SETTINGS.has(`${text}=${next.text}`);
    if (next?.type !== "token_tree") return SETTINGS.has(text);

    const inner = conditionsIn(next);
    return text === "not" ? !inner[0] : text === "any" ? inner.some(Boolean) : inner.every(Boolean);
  });
}

/** Makes an item a symbol, with its attributes and the documentation above or among them. */
export function publishItem(
  node: SyntaxNode,
  draft: Draft,
  kind: SymbolKind,
  build: FactsBuilder,
  options: Partial<SymbolOptions> = {},
): Draft {
  const nameNode = node.field("name");
  const extent = [...attributesOf(node), node];
  const body = node.field("body") ?? node.field("value");
  const all = { node, nameNode, body, extent, isExported: isPublic(node), ...options };
  build.publish(draft, kind, all, nameOf(nameNode)).documentation = extent.map(commentAbove).join("");
  return draft;
}
