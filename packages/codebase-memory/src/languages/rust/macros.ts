// The grammar leaves a macro's arguments as tokens. Most are expressions, so calls are read out of them.
import type { FactsBuilder, Readers } from "../../facts/builder.js";
import { PROTOCOL } from "../../facts/model.js";
import {
  UNKNOWN,
  awaited,
  builtinOf,
  elementOf,
  first,
  instance,
  item,
  member,
  parameterOf,
  tuple,
  type Term,
} from "../../facts/terms.js";
import type { SyntaxNode } from "../../syntax/tree.js";
import { words } from "../words.js";
import { callMethod, callPath, fieldOf, useField, type Argument } from "./calls.js";
import { isFormatMacro, readFormatString } from "./format-strings.js";
import { ASSIGNMENT } from "./macro-rules.js";
import { readClosure } from "./functions.js";
import { isCapitalized, macroName, nameOf } from "./naming.js";
import { ownerTerm, pathTerm, segmentsOf, type Segment } from "./paths.js";
import { bindLocal } from "./patterns.js";

/** The tokens of these macros are either code that runs elsewhere or not code, so they are not read. */
const QUOTING = words("quote quote_spanned parse_quote parse_quote_spanned stringify cfg macro_rules");
const PASSING_ON = words("dbg pin");
const UNWRAPPING = words("ready try");
const TAKING_VALUES = words("vec matches dbg pin ready try");
const NAME = words("identifier self super crate primitive_type default union gen");
/** Among a macro's tokens, the grammar reports these keywords as identifiers. */
const KEYWORDS = words("else in move ref dyn extern");

export const macroReaders: Readers = {
  macro_invocation: (node, build) =>
    invoke(segmentsOf(node.field("macro"), build), node.child("token_tree"), build),
};

function invoke(path: readonly Segment[], tokens: SyntaxNode | undefined, build: FactsBuilder): Term {
  const last = path.at(-1);
  if (!last || !tokens || QUOTING.has(last.name)) return UNKNOWN;
  const { node, name } = last;
  const crate = build.import("crate", node, { isTentative: true });
  const macro =
    path.length > 1
      ? ownerTerm(path, build)
      : first(build.name(node, "type", macroName(name)), member(crate, macroName(name)));
  build.use("read", macro, node);

  if (isFormatMacro(name)) readFormatString(name, tokens, build);
  else if (!TAKING_VALUES.has(name)) useLoneNames(tokens, build);
  const [value = UNKNOWN] = new Tokens(tokens, build).readAll();
  if (name === "vec") return builtinOf("Vec", value);
  if (name === "format") return builtinOf("String");
  return PASSING_ON.has(name) ? value : UNWRAPPING.has(name) ? elementOf(value) : UNKNOWN;
}

/** In `get!(self, size)`, the macro may put `size` after a dot, even if a variable has that name too. */
function useLoneNames(tokens: SyntaxNode, build: FactsBuilder): void {
  for (const token of tokens.children) {
    // The arguments after a message are values to put in it.
    if (token.type === "string_literal") return;
    if (token.type !== "identifier" || isCapitalized(token.text)) continue;
    const isLone = /^[(,;]$/.test(token.previous?.type ?? "") && /^[),;]$/.test(token.next?.type ?? "");
    if (isLone) useField("read", UNKNOWN, token, build);
  }
}

/** Records the fields that a struct expression writes, or that a struct pattern reads, among a macro's tokens. */
function useFields(owner: Term, braces: SyntaxNode, build: FactsBuilder): void {
  const role = isPattern(braces) ? "read" : "write";
  for (const token of braces.children) {
    if (!NAME.has(token.type) || !/^[:,}]$/.test(token.next?.type ?? "")) continue;
    const before = token.previous;
    if (before?.isComment || /^([{,]|ref|mut)$/.test(before?.text ?? "")) useField(role, owner, token, build);
  }
}

/** Only a pattern can end in `..` or stand before `=>` or `=`. The arguments of `matches!` end in one. */
function isPattern(braces: SyntaxNode): boolean {
  if (braces.child("}")?.previous?.text === "..") return true;
  for (let group: SyntaxNode | undefined = braces; group?.type === "token_tree"; group = group.parent) {
    if (/^(=>?|if|\|)$/.test(group.next?.text ?? "")) return true;
    if (group.previous?.type === "!") return group.previous.previous?.text.endsWith("matches") ?? false;
  }
  return false;
}

/** Reads chains of paths, fields and calls between one pair of brackets, and passes over all else. */
class Tokens {
  /** The unread tokens in reverse order, so that `pop` gives the next one. */
  readonly #rest: SyntaxNode[] = [];

  constructor(
    brackets: SyntaxNode,
    private readonly build: FactsBuilder,
  ) {
    const closing = brackets.child(")") ?? brackets.child("]") ?? brackets.child("}");
    for (let token = closing?.previous; token?.previous; token = token.previous) {
      if (!token.isComment) this.#rest.push(token);
    }
  }

  readAll(): Term[] {
    return this.build.inScope("block", () => this.#arguments().map((read) => read(UNKNOWN)));
  }

  /** Returns a reader for each comma-separated part, and perhaps some spare ones. They must be called in order. */
  #arguments(): Argument[] {
    const count =
      this.#rest.filter(({ type }) => type === "," || type === ";").length + Math.min(1, this.#rest.length);
    return Array.from({ length: count }, () => (expected) => {
      const value = this.#expression(expected);
      this.#rest.pop();
      return value;
    });
  }

  /** Reads up to the next comma, and returns the value of the first operand. */
  #expression(expected: Term): Term {
    this.#take("move");
    if (this.#peek()?.text.startsWith("|")) return this.#closure(expected);
    const variable = this.#take("let") ? this.#variable() : undefined;

    let value: Term = UNKNOWN;
    for (let token; (token = this.#peek()) && token.type !== "," && token.type !== ";";) {
      const operand = this.#chain(this.#operand(expected));
      if (value === UNKNOWN) value = operand;
    }
    if (variable) bindLocal(variable, value, this.build, this.#peek()?.start);
    return value;
  }

  #variable(): SyntaxNode | undefined {
    this.#take("mut");
    return this.#peek(1)?.type === "=" ? this.#rest.pop() : undefined;
  }

  #closure(expected: Term): Term {
    return readClosure(this.build, () => {
      let position = 0;
      const hasParameters = this.#rest.pop()?.text === "|";
      for (let token; hasParameters && (token = this.#rest.pop()) && token.text !== "|";) {
        if (token.type === ",") position++;
        else this.#bind(token, parameterOf(expected, position));
      }
      return this.#expression(UNKNOWN);
    });
  }

  #bind(pattern: SyntaxNode, value: Term): void {
    if (pattern.type === "identifier" && !isCapitalized(pattern.text)) bindLocal(pattern, value, this.build);
    if (pattern.type !== "token_tree") return;
    let position = 0;
    for (const token of new Tokens(pattern, this.build).#rest.toReversed()) {
      if (token.type === ",") position++;
      else this.#bind(token, item(value, position));
    }
  }

  #operand(expected: Term): Term {
    const { build } = this;
    const token = this.#rest.pop();
    if (token?.type === "token_tree") {
      const values = new Tokens(token, build).readAll();
      if (token.has("[")) return builtinOf("_slice_", values[0] ?? UNKNOWN);
      return token.has("(") && values.length > 1 ? tuple(values) : (values.at(-1) ?? UNKNOWN);
    }
    // The name after `fn` is a declaration, and the name after `$` is a variable of the macro.
    if (token?.type === "fn" || token?.type === "$") this.#rest.pop();
    if (token?.type === "#" && this.#peek()?.has("[")) this.#rest.pop();
    if (!token || !NAME.has(token.type) || KEYWORDS.has(token.text)) return UNKNOWN;

    const path = this.#path(token);
    if (this.#peek(1)?.type === "token_tree" && this.#take("!")) return invoke(path, this.#rest.pop(), build);
    const args = this.#parenthesized();
    if (args) return callPath(path, args, expected, build);

    const next = this.#peek();
    if (next?.type === ":" || next?.type === "=") return UNKNOWN;
    const { node = token, name = "" } = path.at(-1) ?? {};
    const named = build.use("read", pathTerm(path, build, "value"), node);
    if (next?.type === "token_tree" && next.has("{") && isCapitalized(name))
      useFields(name === "Self" ? named : instance(named), next, build);
    return named;
  }

  #chain(operand: Term): Term {
    for (let value = operand; ;) {
      const next = this.#peek();
      if (value !== UNKNOWN && next?.type === "token_tree" && next.has("[")) {
        this.#operand(UNKNOWN);
        if (!next.has("..")) value = member(value, PROTOCOL.item);
      } else if (this.#take("?")) value = elementOf(value);
      else if (this.#take(".")) value = this.#member(value);
      else return value;
    }
  }

  #member(owner: Term): Term {
    const node = this.#rest.pop();
    if (!node) return UNKNOWN;
    if (node.text === "await") return awaited(owner);
    this.#skipTypeArguments();
    const args = this.#parenthesized();
    const name = nameOf(node);
    if (args) return callMethod(owner, { node, name }, args, this.build);
    // The grammar takes the numbers in `pair.0.1` for one fraction.
    if (!NAME.has(node.type)) return name.split(".").reduce(fieldOf, owner);
    return useField(ASSIGNMENT.test(this.#peek()?.type ?? "") ? "write" : "read", owner, node, this.build);
  }

  #path(start: SyntaxNode): Segment[] {
    const path = [{ node: start, name: nameOf(start) }];
    for (
      this.#skipTypeArguments();
      NAME.has(this.#peek(1)?.type ?? "") && this.#take("::");
      this.#skipTypeArguments()
    ) {
      const node = this.#rest.pop() ?? start;
      path.push({ node, name: nameOf(node) });
    }
    // The path continues a prefix that was skipped, such as `<T as Trait>` or `$crate`, so its owner is unknown.
    return start.previous?.type === "::" ? [{ node: start, name: "", type: UNKNOWN }, ...path] : path;
  }

  #skipTypeArguments(): void {
    if (!this.#peek(1)?.text.startsWith("<") || !this.#take("::")) return;
    let depth = 0;
    do {
      const text = this.#rest.pop()?.text ?? "";
      if (/^[<>]+$/.test(text)) depth += text.startsWith("<") ? text.length : -text.length;
    } while (depth > 0 && this.#rest.length > 0);
  }

  #parenthesized(): Argument[] | undefined {
    const next = this.#peek();
    if (next?.type !== "token_tree" || !next.has("(")) return undefined;
    this.#rest.pop();
    return new Tokens(next, this.build).#arguments();
  }

  #peek(ahead = 0): SyntaxNode | undefined {
    return this.#rest.at(-1 - ahead);
  }

  #take(text: string): boolean {
    return this.#peek()?.text === text && this.#rest.pop() !== undefined;
  }
}
