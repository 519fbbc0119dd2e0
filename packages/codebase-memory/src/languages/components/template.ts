// Templates are scanned for the names that they use, and not parsed: a mistake in one cannot cost the script.
import { words } from "../words.js";

/** A stretch of a template that is JavaScript. */
export interface Snippet {
  text: string;
  start: number;
  /** The role of the snippet if it is only a name: a tag renders, and an event calls its handler. */
  role?: "call" | "render";
}

export interface TemplateUse {
  /** `cart.total` is `["cart", "total"]`. */
  path: string[];
  /** Where the first and the last name of the path start. */
  start: number;
  lastStart: number;
  role: "call" | "render" | "read";
}

const KEYWORDS = words(`
  as async await catch const each else false function if in instanceof let new null of return then this true
  typeof undefined void`);

const NAME = String.raw`[\p{L}_$][\p{L}\d_$]*`;
/** A string, which is passed over; or a chain of names, and the mark after it. */
const TOKEN = new RegExp(
  String.raw`"[^"\n]*"|'[^'\n]*'|(?<![\p{L}\d_$]|[^.]\.)(${NAME}(?:[?!]?\.${NAME})*)(\s*(?:\?\.)?\()?`,
  "gu",
);

export function usesIn({ text, start, role: ownRole }: Snippet): TemplateUse[] {
  return [...text.matchAll(TOKEN)].flatMap(({ 1: chain, 2: bracket, index }) => {
    if (chain === undefined || KEYWORDS.has(chain)) return [];
    const role = bracket === undefined ? (chain === text.trim() && ownRole) || "read" : "call";
    const lastStart = start + index + chain.lastIndexOf(".") + 1;
    return { path: chain.split(/[?!]?\./), start: start + index, lastStart, role };
  });
}

/** `my-button` and `myButton` are both `MyButton`. */
export function pascalCase(name: string): string {
  return name.replace(/(?:^|[-_\s])(\p{L})/gu, (_, letter: string) => letter.toUpperCase());
}
