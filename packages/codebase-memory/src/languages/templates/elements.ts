// Finds the elements of a template, as far as scopes and props need them.
import { words } from "../words.js";

/** These have no closing tag. */
export const VOID_TAGS = words("area base br col embed hr img input link meta source track wbr");

export interface Element {
  tag: string;
  start: number;
  /** The text between the tag's name and its `>`, and where that starts. */
  attributes: string;
  attributesStart: number;
  /** Where its closing tag ends. An element that is never closed ends with its opening tag. */
  end: number;
  /** Where the name in its closing tag starts. */
  closingName?: number;
}

const TAG = /<(\/?)([A-Za-z][\w.:-]*)(?![\w.:-])((?:"[^"]*"|'[^']*'|[^<>"'])*)>/g;
const ATTRIBUTE = /([^\s="'<>/]+)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|[^\s"']*))?/g;

export function elementsIn(markup: string): Element[] {
  const elements: Element[] = [];
  const open = new Map<string, Element[]>();
  for (const { 0: all, 1: slash, 2: tag = "", 3: attributes = "", index: start } of markup.matchAll(TAG)) {
    const end = start + all.length;
    if (slash) {
      const closed = open.get(tag)?.pop();
      if (closed) Object.assign(closed, { end, closingName: start + 2 });
      continue;
    }
    const element = { tag, start, attributes, attributesStart: start + 1 + tag.length, end };
    elements.push(element);
    if (!attributes.endsWith("/") && !open.get(tag)?.push(element)) open.set(tag, [element]);
  }
  return elements;
}

export interface Attribute {
  name: string;
  start: number;
  /** Only a quoted value is kept. */
  value: string | undefined;
  valueStart: number;
}

export function attributesOf({ attributes, attributesStart }: Element): Attribute[] {
  return Array.from(
    attributes.matchAll(ATTRIBUTE),
    ({ 0: all, 1: name = "", 2: double, 3: single, index }) => {
      const value = double ?? single;
      const start = attributesStart + index;
      return { name, start, value, valueStart: start + all.length - (value?.length ?? 0) - 1 };
    },
  );
}
