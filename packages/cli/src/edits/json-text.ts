import { lineEndingOf, withLineEnding } from "@amk/core/edits";
import { createScanner, type Node } from "jsonc-parser";

// jsonc-parser's own `modify` reformats the lines around a change, and drops comments beside a removal.

/** Adds a last child to an object or a list, in the style of its neighbours. */
export function appendChild(text: string, container: Node, key: string | undefined, value: unknown): string {
  const label = key === undefined ? "" : `${JSON.stringify(key)}: `;
  const last = container.children?.at(-1);
  const closer = endOf(container) - 1;
  const tail = text.slice(0, closer).trimEnd().length;
  const hasTrailingComma = last !== undefined && commaAfter(text, last) !== undefined;
  const comma = hasTrailingComma ? "," : "";

  let added: string;
  if (last && !/[\r\n]/.test(text.slice(endOf(last), closer))) {
    added = ` ${label}${JSON.stringify(value)}${comma}${text.slice(tail, closer)}`;
  } else {
    const unit = /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";
    const outer = indentAt(text, container.offset);
    const indent = last ? indentAt(text, last.offset) : outer + unit;
    const lines = `\n${label}${JSON.stringify(value, null, unit)}${comma}`.replaceAll("\n", `\n${indent}`);
    const ending = lineEndingOf(text);
    added = withLineEnding(lines, ending) + (last ? text.slice(tail, closer) : ending + outer);
  }

  const extended = splice(text, tail, closer, added);
  return last && !hasTrailingComma ? splice(extended, endOf(last), endOf(last), ",") : extended;
}

/** Removes a property or a list's item, and one comma. Comments around it stay. */
export function removeChild(text: string, child: Node): string {
  const siblings = child.parent?.children ?? [];
  const previous = siblings[siblings.indexOf(child) - 1];
  const ownComma = commaAfter(text, child);
  const rest = ownComma === undefined ? text : splice(text, ownComma, ownComma + 1);

  // Taking the line break too is safe only if nothing would move up behind a line comment.
  const endsLine = /^[ \t]*\r?\n/.test(rest.slice(endOf(child)));
  const above = rest.slice(0, child.offset).replace(/(?<![ \t])[ \t]+$/, "");
  const cut = (endsLine ? above.replace(/\r?\n$/, "") : above) + rest.slice(endOf(child));

  const strayComma = ownComma === undefined && previous ? commaAfter(text, previous) : undefined;
  return strayComma === undefined ? cut : splice(cut, strayComma, strayComma + 1);
}

/** Whether the object or list is empty. A comment between its brackets counts as content. */
export function isHollow(text: string, container: Node): boolean {
  return /^[[{]\s*[\]}]$/.test(text.slice(container.offset, endOf(container)));
}

function commaAfter(text: string, node: Node): number | undefined {
  const scanner = createScanner(text, true);
  scanner.setPosition(endOf(node));
  scanner.scan();
  return text[scanner.getTokenOffset()] === "," ? scanner.getTokenOffset() : undefined;
}

function indentAt(text: string, offset: number): string {
  return /^[ \t]*/.exec(text.slice(text.lastIndexOf("\n", offset) + 1))?.[0] ?? "";
}

const endOf = (node: Node) => node.offset + node.length;

const splice = (text: string, start: number, end: number, inserted = "") =>
  text.slice(0, start) + inserted + text.slice(end);
