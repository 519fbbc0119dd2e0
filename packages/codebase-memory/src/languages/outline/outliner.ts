import { clip, oneLine } from "@amk/core/output";
import { redact } from "@amk/core/redact";
import type { FactsBuilder } from "../../facts/builder.js";
import type { SymbolKind } from "../../facts/symbol-kinds.js";
import { UNKNOWN, member, type SymbolDraft } from "../../facts/terms.js";
import { NAMED, SyntaxNode, type SyntaxTree } from "../../syntax/tree.js";
import { commentsBefore, markComments, matches } from "./comments.js";
import type { Definition, Name, Outline } from "./description.js";
import { entryFor, select } from "./select.js";

/** A range of the file that lies within one definition or block. */
interface Region {
  end: number;
  /** What is defined here is a member of a module, a type or a value, or else is local. */
  holder: "module" | "type" | "value" | "code";
  qualifier: string;
  symbol?: SymbolDraft;
  /** The last symbol that was defined directly in it. */
  latest?: SymbolDraft;
}

const HOLDERS: Record<Definition["kind"], Region["holder"]> = {
  namespace: "module",
  class: "type",
  interface: "type",
  struct: "type",
  enum: "type",
  type: "type",
  extension: "type",
  constant: "value",
  variable: "value",
  property: "value",
  function: "code",
  method: "code",
  macro: "code",
};

const MAX_NAME_LENGTH = 120;

/** Reads one file's definitions and calls by its language's outline, in one pass over the tree. */
export class Outliner {
  readonly #comments: ReadonlyMap<number, SyntaxNode>;
  /** The nodes that spell a definition's name. In some grammars, a definition's head looks like a call. */
  readonly #names = new Set<number>();
  readonly #outer: Region[] = [];
  #region: Region = { end: Infinity, holder: "module", qualifier: "" };

  constructor(
    private readonly outline: Outline,
    private readonly tree: SyntaxTree,
    private readonly build: FactsBuilder,
  ) {
    this.#comments = markComments(tree, outline.comments ?? { comment: true });
  }

  read(): void {
    const { tree, outline } = this;
    for (let at = 1; at < tree.size; at++) {
      if (!(tree.flagsAt(at) & NAMED)) continue;
      const node = new SyntaxNode(tree, at);
      while (node.start >= this.#region.end) this.#region = this.#outer.pop() ?? this.#region;

      if (node.isComment || matches(outline.annotations, node)) at = tree.after(at) - 1;
      else if (!this.#readDefinitions(node)) this.#readCode(node);
    }
  }

  #readDefinitions(node: SyntaxNode): boolean {
    const found = entryFor(this.outline.definitions, node.type)?.(node, this.build.path);
    if (!found) return false;
    // Where one statement defines several names, its code belongs to the first.
    const [region] = [found].flat().flatMap((definition) => this.#define(node, definition) ?? []);
    if (region) this.#enter(region);
    return region !== undefined;
  }

  #readCode(node: SyntaxNode): void {
    const { blocks, calls } = this.outline;
    if (blocks?.includes(node.type)) this.#enter({ ...this.#region, end: node.end, holder: "code" });

    const rule = entryFor(calls, node.type);
    const name = typeof rule === "string" ? select(node, rule) : rule?.(node);
    if (!name || this.#names.has(nodeOf(name).index)) return;
    const { text } = name;
    if (text.length > MAX_NAME_LENGTH || /[\s(]/.test(text)) return;
    // It is recorded as a member of an unknown value, so it may be any function or method of that name.
    const enclosing = this.#region.symbol?.slot ?? 0;
    this.build.sites.push({
      role: "call",
      target: member(UNKNOWN, text),
      position: nodeOf(name).start,
      enclosing,
    });
  }

  #enter(region: Region): void {
    this.#outer.push(this.#region);
    this.#region = region;
  }

  /** Returns the region within the definition, unless it is left out of the index. */
  #define(found: SyntaxNode, definition: Definition): Region | undefined {
    const { kind, owner, extent = [found] } = definition;
    const around = this.#region;
    const holder = HOLDERS[kind];
    const isLocalVariable = holder === "value" && (around.holder === "code" || around.holder === "value");
    if (!definition.name?.text || isLocalVariable) return undefined;

    // A name can be a string, which may be long or hold a secret.
    const name = clip(redact(oneLine(definition.name.text)), MAX_NAME_LENGTH);
    const nameNode = nodeOf(definition.name);
    this.#names.add(nameNode.index);
    const qualifier = [around.qualifier, owner && redact(owner)].filter(Boolean).join(".");
    const qualifiedName = qualifier ? `${qualifier}.${name}` : name;
    const region = { end: (extent.at(-1) ?? found).end, holder, qualifier: qualifiedName };
    if (kind === "extension") return region;

    const nodes = [...this.#annotationsBefore(extent[0] ?? found), ...extent];
    const { latest } = around;
    if (
      this.outline.hasClauses &&
      holder === "code" &&
      latest?.qualifiedName === qualifiedName &&
      HOLDERS[latest.kind] === "code"
    ) {
      latest.extent.push(...nodes);
      // The last name node gives the symbol its line, so the first clause must stay last.
      latest.nameNodes.unshift(nameNode);
      return { ...region, symbol: latest };
    }

    const node = extent[0] ?? found;
    const options = { node, nameNode, extent: nodes, qualifier, isExported: false };
    const symbol = this.build.publish(
      this.build.declare(name, "function"),
      kindWithin(around, kind),
      options,
    );
    symbol.header = {
      node: node.end > found.start ? node : found,
      start: this.#afterAnnotations(node, nameNode),
      end: definition.body?.start ?? definition.signatureEnd ?? Math.max(node.end, found.end),
    };
    symbol.isLocal = around.holder === "code" || (around.symbol?.isLocal ?? false);
    const opening = this.tree.source.slice(symbol.header.start, nameNode.end);
    symbol.isExported = !symbol.isLocal && !definition.isPrivate && !this.outline.private?.test(opening);
    symbol.documentation =
      definition.documentation?.text ??
      nodes
        .slice(0, nodes.indexOf(node) + 1)
        .map((each) => commentsBefore(each, this.#comments))
        .join("");
    around.latest = symbol;
    return { ...region, symbol };
  }

  #annotationsBefore(node: SyntaxNode): SyntaxNode[] {
    const found: SyntaxNode[] = [];
    if (!this.outline.annotations) return found;
    for (let before = node.previous; before; before = before.previous) {
      if (matches(this.outline.annotations, before)) found.unshift(before);
      else if (!before.isComment) break;
    }
    return found;
  }

  /** Where a definition starts, after its leading annotations. */
  #afterAnnotations(node: SyntaxNode, name: SyntaxNode): number {
    const { tree } = this;
    let { start } = node;
    for (let at = node.index + 1; at < name.index; at++) {
      const part = new SyntaxNode(tree, at);
      if (part.start < start) continue;
      if (tree.source.slice(start, part.start).trim() !== "") break;
      if (matches(this.outline.annotations, part)) start = part.end;
    }
    return start;
  }
}

function nodeOf(name: Name): SyntaxNode {
  return name instanceof SyntaxNode ? name : name.node;
}

function kindWithin({ holder }: Region, kind: SymbolKind): SymbolKind {
  if (kind === "function" && (holder === "type" || holder === "value")) return "method";
  return kind === "variable" && holder === "type" ? "property" : kind;
}
