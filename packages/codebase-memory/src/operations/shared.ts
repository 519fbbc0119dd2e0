import { renderPage, type Page } from "@amk/core/output";
import { field } from "@amk/core/skill";
import * as v from "valibot";
import { SYMBOL_KINDS } from "../facts/symbol-kinds.js";
import { COMPONENT_FILE } from "../languages/catalog.js";
import type { SymbolWithFate } from "../model/schema/tables.js";
import type { Mention } from "../model/usage/tiers.js";
import type { Place } from "../model/uses.js";

export const symbolField = field.text("A name, Class.method or path#name");
export const kindField = v.optional(field.choice("Only symbols of this kind", SYMBOL_KINDS));
export const moduleField = v.optional(field.text("Only within this folder"));

export const NARROW_SYMBOL = "name one as Class.method, path#name or path:line";

/** Shows the signature, and adds the qualified name if the signature does not name the symbol's owner. */
export function symbolLine({
  path,
  line,
  qualifiedName,
  name,
  signature,
  kind,
  fate,
}: SymbolWithFate): string {
  const owner = qualifiedName.slice(0, -name.length - 1);
  const text = signature === name ? `${kind} ${name}` : signature;
  return `${path}:${line}  ${text}${owner && !signature.includes(owner) ? `  in ${owner}` : ""}${fateRemark(fate)}`;
}

/** The index holds a single-file component as a class that starts with its file. */
export function kindWord({ kind, path, line }: { kind: string; path: string; line?: number }): string {
  return kind === "class" && line === 1 && COMPONENT_FILE.test(path) ? "component" : kind;
}

export function heading({ path, line, kind, qualifiedName, fate }: SymbolWithFate): string {
  return `${path}:${line}  ${kindWord({ kind, path, line })} ${qualifiedName}${fateRemark(fate)}`;
}

export function fateRemark(fate: SymbolWithFate["fate"]): string {
  return fate ? `  (${fate.change}${fate.to ? ` to ${fate.to}` : ""} at ${fate.path}:${fate.line})` : "";
}

export function indent(line: string): string {
  return `  ${line.replaceAll("\n", "\n  ")}`;
}

export function notes(limits: readonly string[]): string[] {
  return limits.map((limit) => `Note: ${limit}.`);
}

export function placeLine({ path, line, from }: Place): string {
  return `${path}:${line}  ${from ?? "(top level)"}`;
}

export function unknownSymbol(
  symbol: string,
  suggestions: readonly string[],
  limits: readonly string[] = [],
): string {
  const near =
    suggestions.length > 0
      ? `Near matches: ${suggestions.join(", ")}`
      : 'Try "amk uses" for any name or string, or "amk find" with plain words.';
  return [`No symbol "${symbol}" is indexed. ${near}`, ...notes(limits)].join("\n");
}

/** `3 a, 1 b` from a table of counts. */
export function countList(counts: Record<string, number>, most: number): string {
  const entries = Object.entries(counts);
  const shown = entries.slice(0, most).map(([name, count]) => `${count} ${name}`);
  const rest = entries.slice(most).reduce((sum, [, count]) => sum + count, 0);
  return [...shown, ...(rest > 0 ? [`${rest} other`] : [])].join(", ");
}

export function lowerBoundLine(limits: readonly string[]): string[] {
  return limits.length > 0 ? [`This is a lower bound: ${limits.join("; ")}.`] : [];
}

export function mentionLine(mention: Mention): string {
  const where = {
    code: "other code",
    string: "a string",
    file: "a file that is not parsed",
    comment: "a comment",
    prose: "prose",
  };
  return `${mention.path}:${mention.line}  ${mention.spelling} in ${where[mention.context]}`;
}

/** A second list in an answer, which gets at most `room` rows. */
export function sideSection<Item>(
  title: string,
  { items, total }: Page<Item>,
  row: (item: Item) => string,
  offset: number,
  room: number,
): string[] {
  if (items.length === 0) return [];
  const rows = renderPage({ items: items.slice(0, room), total }, row, { offset, maxBytes: 3_000 });
  return [`${title}: ${total}`, ...rows.map(indent)];
}
