import { redact } from "@amk/core/redact";
import type { SyntaxNode, SyntaxTree } from "../../syntax/tree.js";
import { UNKNOWN, join, steps, text, type ClassCode, type Code, type FunctionCode } from "./code.js";

/** The rule for each type of node. A node without a rule keeps the code inside it, and its value is unknown. */
export type Rules = Record<string, Rule>;
export type Rule = (node: SyntaxNode, sketch: Sketcher) => Code;

/** No route's path is longer than this. Longer strings are prose or data, and are not stored. */
const MAX_TEXT = 400;

/** A URL's user and the values of its query choose no route, and may be secrets that do not look like any. */
const CREDENTIALS = /(?<=:\/\/)[^/@\s]*@|(?<=[?&][\w.-]+=)[^&#\s]+/g;

/** A path of plain words is no secret, even as the value of `RESET_PASSWORD` or `tokenUrl`. */
const PLAIN_PATH = /^\/(?:[a-z/_.:{}<>-]|(?<=[a-z])[A-Z](?=[a-z])|(?<=[a-z/])\d(?!\d))*$/;

/** Turns a syntax tree into a sketch, by one language's rules. */
export class Sketcher {
  readonly #rules: Map<string, Rule>;
  /** The source without its secrets, if it has any. Sometimes only the code around a literal shows that it is a secret. */
  readonly #redacted: string | undefined;

  constructor(rules: Rules, { source }: SyntaxTree) {
    this.#rules = new Map(Object.entries(rules));
    const redacted = redact(source);
    this.#redacted = redacted === source ? undefined : redacted;
  }

  of(node: SyntaxNode | undefined): Code {
    if (!node) return UNKNOWN;
    return this.#rules.get(node.type)?.(node, this) ?? steps([...this.all(node.children), UNKNOWN]);
  }

  all(nodes: readonly SyntaxNode[] | undefined): Code[] {
    return nodes?.map((node) => this.of(node)) ?? [];
  }

  field(node: SyntaxNode, field: string): Code {
    return this.of(node.field(field));
  }

  optional(node: SyntaxNode | undefined): Code | undefined {
    return node && this.of(node);
  }

  literal(written: string): Code {
    if (written.length > MAX_TEXT) return UNKNOWN;
    const value = written.replace(CREDENTIALS, "");
    if (this.#redacted?.includes(written) !== false) return text(value);
    return redact(written) === written && !PLAIN_PATH.test(value) ? UNKNOWN : text(redact(value));
  }

  /** A literal that names a field. */
  key(value: string): string {
    const literal = this.literal(value);
    return literal.op === "text" ? literal.text : "";
  }

  /** Reads a string whose children are its parts. `contents` are the types of those that are plain text. */
  template(node: SyntaxNode, contents: readonly string[]): Code {
    const pieces = node.children
      .filter(({ type }) => !/_(start|end|quote)$/.test(type))
      .map((piece) => {
        if (piece.type === "escape_sequence") return text(piece.text.slice(1));
        return contents.includes(piece.type) ? this.literal(piece.text) : this.of(piece);
      });
    return join(pieces.length === 1 && pieces[0]?.op !== "text" ? [text(""), ...pieces] : pieces);
  }

  function(node: SyntaxNode, parts: Partial<FunctionCode>): FunctionCode {
    return { op: "function", ...definition(node), parameters: [], body: UNKNOWN, ...parts };
  }

  class(node: SyntaxNode, parts: Partial<ClassCode>): ClassCode {
    return { op: "class", ...definition(node), bases: [], body: UNKNOWN, ...parts };
  }
}

function definition(node: SyntaxNode) {
  const nameNode = node.field("name");
  return { name: nameNode?.text ?? "", line: (nameNode ?? node).line, endLine: node.endLine, decorators: [] };
}
