// An outlined language is indexed for its definitions. Its calls are noted by name, and never traced.
import type { SymbolKind } from "../../facts/symbol-kinds.js";
import type { SyntaxNode } from "../../syntax/tree.js";
import type { Syntax } from "../description.js";

export interface Outline extends Partial<
  Pick<Syntax, "layout" | "parse" | "preprocess" | "repair" | "salvage" | "isOtherLanguage">
> {
  /** What each type of node defines. `path` is that of the file. */
  definitions: Record<string, (node: SyntaxNode, path: string) => ReturnType<Rule>>;
  /** For each type of node that makes a call, the path or function that finds the called name. */
  calls: Record<string, string | ((node: SyntaxNode) => Name | undefined)>;
  /** The nodes whose white space has meaning. */
  strings: string[];
  /** The nodes that do not affect behaviour, documentation included. By default, `comment`. */
  comments?: Matcher;
  /** Annotations belong to the definition that they precede, and are left out of its signature. */
  annotations?: Matcher;
  /** Code that is no definition itself, but whose variables are local. */
  blocks?: string[];
  /** One function may be written as several definitions in a row. */
  hasClauses?: boolean;
  /** Matches a private definition, from the start of its signature to the end of its name. */
  private?: RegExp;
}

/** For each type of node, it matches all such nodes or those that pass a test. */
export type Matcher = Record<string, true | ((node: SyntaxNode) => boolean)>;

export type Rule = (node: SyntaxNode) => Definition | Definition[] | undefined;

export interface Definition {
  /**
   * A function in a type becomes a method, and a variable a property. An extension is no symbol: it only
   * adds members to a type that is defined elsewhere.
   */
  kind: SymbolKind | "extension";
  name: Name | undefined;
  /** The owner that its name is written with, such as `Cart` in `function Cart.total()`. */
  owner?: string;
  /** Where the signature stops. */
  body?: SyntaxNode;
  /** The offset at which the signature stops, for a definition that is only a part of its node and has no body. */
  signatureEnd?: number;
  /** The nodes that make it up, which by default is the node alone. The signature is taken from the first. */
  extent?: SyntaxNode[];
  /** Its documentation, if that is not the comment above it. */
  documentation?: SyntaxNode;
  isPrivate?: boolean;
}

/** A node, with the name that it stands for where that is not its text. */
export type Name = SyntaxNode | { node: SyntaxNode; text: string };
