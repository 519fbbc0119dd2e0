import { isDeepStrictEqual } from "node:util";
import { AmkError } from "@amk/core";
import { appendParagraph } from "@amk/core/edits";
import { parseJsonc } from "@amk/core/text";
import { getNodeValue, parseTree, type Node } from "jsonc-parser";
import { appendChild, isHollow, removeChild } from "./json-text.js";
import type { JsonMark, Presence } from "./part.js";

export function presenceInJson(text: string, mark: JsonMark): Presence {
  const node = nodeAt(treeOf(text), mark.at);
  if (mark.kind === "hook") {
    if (node?.children?.some((item) => holds(item, mark.value))) return "exact";
    return handlerIn(node, mark) ? "altered" : "absent";
  }
  if (!node) return "absent";
  return mark.kind === "default" || holds(node, mark.value) ? "exact" : "altered";
}

export function addToJson(text: string, mark: JsonMark): string {
  const root = treeOf(text);
  if (!root) return addToJson(appendParagraph(text, "{}\n"), mark);

  let container = root;
  for (const [depth, key] of mark.at.entries()) {
    if (container.type !== "object") throw wrongShape(mark.at.slice(0, depth), "an object");
    const child = nodeAt(container, [key]);
    if (!child) {
      const leaf = mark.kind === "hook" ? [mark.value] : mark.value;
      const value = mark.at.slice(depth + 1).reduceRight((inner, name) => ({ [name]: inner }), leaf);
      return appendChild(text, container, key, value);
    }
    container = child;
  }
  if (container.type !== "array") throw wrongShape(mark.at, "a list");
  return appendChild(text, container, undefined, mark.value);
}

/** Removes the entry, and any container that this leaves empty. A member that the user changed stays. */
export function removeFromJson(text: string, mark: JsonMark): string {
  const root = treeOf(text);
  const node = nodeAt(root, mark.at);
  if (!node) return text;

  if (mark.kind === "hook") {
    const handler = handlerIn(node, mark);
    if (!handler) return text;
    // Some hosts wrap handlers in a group, to which the user may have added their own.
    const isAloneInGroup = handler.parent !== node && handler.parent?.children?.length === 1;
    const group = isAloneInGroup ? node.children?.find((item) => handlerIn(item, mark)) : undefined;
    return prune(removeChild(text, group ?? handler), mark.at);
  }
  const isNeeded = mark.kind === "default" && root?.children?.length !== 1;
  if (isNeeded || !node.parent || !holds(node, mark.value)) return text;
  return prune(removeChild(text, node.parent), mark.at.slice(0, -1));
}

function prune(text: string, at: readonly string[]): string {
  const node = nodeAt(treeOf(text), at);
  return node?.parent && isHollow(text, node) ? prune(removeChild(text, node.parent), at.slice(0, -1)) : text;
}

/** The object under `node` that runs the same command as the mark. */
function handlerIn(node: Node | undefined, mark: JsonMark): Node | undefined {
  const own = commandOfHook(mark);
  return handlersIn(node).find((handler) => commandOf(handler) === own);
}

export function commandOfHook(mark: JsonMark): string {
  return commandOf(handlersIn(parseTree(JSON.stringify(mark.value ?? null)))[0]);
}

const commandOf = (handler: Node | undefined) => String(nodeAt(handler, ["command"])?.value);

function handlersIn(node: Node | undefined): Node[] {
  if (!node) return [];
  return nodeAt(node, ["command"]) ? [node] : (node.children ?? []).flatMap(handlersIn);
}

function treeOf(text: string): Node | undefined {
  // This throws an error that names the line. The tree parser would ignore a syntax error.
  parseJsonc(text);
  return parseTree(text.replace(/^\ufeff/, " "), [], { allowTrailingComma: true, allowEmptyContent: true });
}

/** Of two equal keys, hosts read the last. */
function nodeAt(start: Node | undefined, at: readonly string[]): Node | undefined {
  return at.reduce((node, key) => {
    const properties = node?.type === "object" ? node.children : undefined;
    return properties?.findLast((property) => property.children?.[0]?.value === key)?.children?.[1];
  }, start);
}

/** The value is cloned, because the parser's objects have no prototype. */
const holds = (node: Node, value: unknown) => isDeepStrictEqual(structuredClone(getNodeValue(node)), value);

function wrongShape(at: readonly string[], shape: string): AmkError {
  const subject = at.length === 0 ? "Its top level" : `"${at.join(".")}"`;
  return new AmkError("invalid_settings", `${subject} is not ${shape}.`, { hint: `Make it ${shape}.` });
}
