// Helpers for writing a language's outline.
import type { SyntaxNode } from "../../syntax/tree.js";
import type { Definition, Name, Rule } from "./description.js";

const parsedPaths = new Map<string, string[][]>();

/**
 * Follows a path down from a node. A step is a field's name or a child's type; `/` joins steps, and `|` joins
 * paths to try in turn.
 */
export function select(node: SyntaxNode | undefined, path: string): SyntaxNode | undefined {
  const choices = parsedPaths.get(path) ?? path.split("|").map((choice) => choice.split("/"));
  parsedPaths.set(path, choices);
  for (const steps of choices) {
    const found = steps.reduce((at, step) => at?.field(step) ?? at?.child(step), node);
    if (found) return found;
  }
  return undefined;
}

/** The rule for a node that always defines one kind of thing. `name` and `body` are paths. */
export function define(kind: Definition["kind"], name = "name", body = "body"): Rule {
  return (node) => ({ kind, name: select(node, name), body: select(node, body) });
}

/** A rule that holds only for the children of certain types of node. */
export function under(parents: string[], rule: Rule): Rule {
  return (node) => (parents.includes(node.parent?.type ?? "") ? rule(node) : undefined);
}

/** A grammar may have a type named `constructor`, which every object inherits. */
export function entryFor<Entry>(table: Record<string, Entry> | undefined, type: string): Entry | undefined {
  return table && Object.hasOwn(table, type) ? table[type] : undefined;
}

export function childrenOf(node: SyntaxNode | undefined, type: string): SyntaxNode[] {
  return node?.children.filter((child) => child.type === type) ?? [];
}

/** A name without the quotes, brackets or sigil that it is written with. */
export function bare(node: SyntaxNode | undefined): Name | undefined {
  return node && { node, text: node.text.replace(/^\$|^["'`([]([^]*)["'`)\]]$/, "$1") };
}

/** A name such as `Shop.Cart` or `Shop::Cart`, as a short name and its owner. */
export function qualified(node: SyntaxNode | undefined): Pick<Definition, "name" | "owner"> {
  const parts = node?.text.split(/::|[.:]/).filter(Boolean) ?? [];
  const text = parts.pop();
  return { name: node && text ? { node, text } : undefined, owner: parts.join(".") };
}
