import type { FactsBuilder } from "../../facts/builder.js";
import { globalName } from "../../facts/model.js";
import type { Draft } from "../../facts/terms.js";
import type { SyntaxNode } from "../../syntax/tree.js";
import { place } from "../labelled/symbols.js";
import { isTestModule, moduleOf } from "./modules.js";

export function hasModifier(node: SyntaxNode, modifier: RegExp): boolean {
  return node.child("modifiers")?.children.some(({ text }) => modifier.test(text)) ?? false;
}

export function isPrivate(node: SyntaxNode): boolean {
  return hasModifier(node, /^(file)?private$/);
}

export function isMember({ parent }: SyntaxNode): boolean {
  return /^(class|enum_class|protocol)_body$/.test(parent?.type ?? "");
}

/** Puts the declaration that `node` makes where its name is looked up. */
export function introduce(draft: Draft, node: SyntaxNode, build: FactsBuilder): Draft {
  draft.isStatic = hasModifier(node, /^(static|class)$/);
  if (node.parent?.index !== 0) return place(draft, isMember(node), build);
  if (isPrivate(node)) {
    build.moduleScope.bind(draft.name, draft, "both");
    return draft;
  }
  // A target can span several folders, so a name that no import explains is sought in all of them.
  if (!isTestModule(build.path) && (draft.role !== "variable" || moduleOf(build.path) === ""))
    build.share(build.declare(globalName(draft.name), "alias", draft));
  return build.module.add(draft);
}
