// Templates are scanned for the names that they use, and not parsed: a mistake in one cannot cost the script.
import { words } from "../words.js";

/** A stretch of a template that is JavaScript. */
export interface Snippet {
  text: string;
  start: number;
  /** If it is only a name, that name gets called: it is a tag, or an event's handler. */
  isCalled?: boolean;
}

export interface TemplateUse {
  /** `cart.total` is `["cart", "total"]`. */
  path: string[];
  position: number;
  isCall: boolean;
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

export function usesIn({ text, start, isCalled = false }: Snippet): TemplateUse[] {
  return [...text.matchAll(TOKEN)].flatMap(({ 1: chain, 2: bracket, index }) => {
    if (chain === undefined || KEYWORDS.has(chain)) return [];
    const isCall = bracket !== undefined || (isCalled && chain === text.trim());
    return { path: chain.split(/[?!]?\./), position: start + index, isCall };
  });
}

/** `my-button` and `myButton` are both `MyButton`. */
export function pascalCase(name: string): string {
  return name.replace(/(?:^|[-_\s])(\p{L})/gu, (_, letter: string) => letter.toUpperCase());
}
