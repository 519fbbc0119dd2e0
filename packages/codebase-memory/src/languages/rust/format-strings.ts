// A format string can name variables and constants, as in `println!("{name:>width$}")`.
import type { FactsBuilder } from "../../facts/builder.js";
import { member, type Draft, type Term } from "../../facts/terms.js";
import type { SyntaxNode } from "../../syntax/tree.js";
import { words } from "../words.js";
import { attributesNamed } from "./attributes.js";
import { fieldName } from "./naming.js";

/** The macros that take a format string, grouped by the number of arguments that must come before it. */
const FORMAT_MACROS = [
  words(`
    format format_args print println eprint eprintln panic todo unimplemented unreachable
    trace debug info warn error log anyhow bail eyre format_err`),
  words("write writeln assert debug_assert ensure"),
  words("assert_eq assert_ne debug_assert_eq debug_assert_ne"),
];

/** Doubled braces and `\u{…}` are text, and are matched only to skip them. */
const PLACEHOLDER = /\{\{|\\\\|\\u\{|\{[^{}]*\}/g;
/** The argument comes first, and a width or a precision ends in `$`. */
const NAME = /(?<=^\{)[\p{L}_][\p{L}\d_]*(?=[:}])|[\p{L}_][\p{L}\d_]*(?=\$)/gu;

export function isFormatMacro(macro: string): boolean {
  return FORMAT_MACROS.some((macros) => macros.has(macro));
}

/** `tokens` are the brackets of a call of `macro`, which takes a format string. */
export function readFormatString(macro: string, tokens: SyntaxNode, build: FactsBuilder): void {
  const skipped = FORMAT_MACROS.findIndex((macros) => macros.has(macro));
  usePlaceholders(formatStringIn(tokens, skipped), (name, at) => build.name(at, "value", name), build);
}

/** The crates thiserror and derive_more format an item's fields, as in `#[error("bad {code}")]`. */
export function readFormatAttributes(item: SyntaxNode, owner: Draft, build: FactsBuilder): void {
  for (const attribute of [...attributesNamed(item, "error"), ...attributesNamed(item, "display")]) {
    const tokens = attribute.field("arguments");
    usePlaceholders(tokens && formatStringIn(tokens, 0), (name) => member(owner, fieldName(name)), build);
  }
}

function usePlaceholders(
  format: SyntaxNode | undefined,
  meaningOf: (name: string, format: SyntaxNode) => Term,
  build: FactsBuilder,
): void {
  if (!format) return;
  const namedArguments = new Set<string>();
  for (let token = format.next; token; token = token.next) {
    const name = token.type === "," ? token.next : undefined;
    if (name?.next?.type !== "=") continue;
    namedArguments.add(name.text);
    build.local(name);
  }
  for (const placeholder of format.text.matchAll(PLACEHOLDER)) {
    for (const { 0: name, index } of placeholder[0].matchAll(NAME)) {
      const position = format.start + placeholder.index + index;
      if (namedArguments.has(name)) build.locals.push(position);
      else build.useAt("read", meaningOf(name, format), position);
    }
  }
}

/** The first argument after the `skipped` ones that starts with a string. */
function formatStringIn(tokens: SyntaxNode, skipped: number): SyntaxNode | undefined {
  let commas = 0;
  let startsArgument = true;
  for (let token = (tokens.child("(") ?? tokens.child("{"))?.next; token; token = token.next) {
    if (token.isComment) continue;
    if (startsArgument && commas >= skipped && token.type.endsWith("string_literal")) return token;
    startsArgument = token.type === ",";
    if (startsArgument) commas++;
  }
  return undefined;
}
