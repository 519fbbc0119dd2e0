// Templates are scanned for the names that they use, and not parsed, so a mistake in one cannot break the script.
import type { OccurrenceRole } from "../../facts/occurrences.js";
import type { Term } from "../../facts/terms.js";
import { words } from "../words.js";

export interface Span {
  text: string;
  start: number;
}

/** A part of a template that is JavaScript. */
export interface Snippet extends Span {
  /** The role of the snippet if it is only a name: a tag renders, and an event calls its handler. */
  role?: OccurrenceRole;
}

/** A part of a template that declares variables, as `item, index` does in a loop. */
export interface Pattern extends Span {
  /** The variables can be used between these positions. */
  from: number;
  until: number;
  /** The code of the collection whose elements the first variable takes. */
  collection?: Span;
  /** The code whose value the variable takes, or else that value itself. */
  source?: Span;
  holds?: Term;
}

/** An attribute that sets a prop of the component `tag`. */
export interface Prop {
  tag: string;
  name: string;
  start: number;
}

export interface Scan {
  snippets: Snippet[];
  patterns: Pattern[];
  props: Prop[];
}

export interface Name extends Span {
  /** It is called without arguments, as a signal is in `user().name`. */
  isCalled: boolean;
}

export interface Chain {
  /** `cart.total` has two names. */
  names: Name[];
  /** The role of the last name. The others are read. */
  role: OccurrenceRole;
  /** The first name is a member of something that is not a name, as in `find().total` and `{ total: 1 }`. */
  isMember: boolean;
}

const KEYWORDS = words(`
  as async await catch const each else false function if in instanceof let new null of return then this true
  typeof undefined void`);

export const NAME = String.raw`[\p{L}_$][\p{L}\d_$]*`;
const NAMES = new RegExp(NAME, "gu");
/** Matches a string, which is skipped, or a chain of names and the mark after it. */
const TOKEN = new RegExp(
  String.raw`"[^"\n]*"|'[^'\n]*'|(?<![\p{L}\d_$])(${NAME}(?:(?:\(\))?[?!]?\.${NAME})*)\s*((?:\?\.)?\(|:|\+\+|--|[-+*/]?=(?![=>]))?`,
  "gu",
);
const ARROW = new RegExp(String.raw`(?:\(([^()]*)\)|(?<![\p{L}\d_$])(${NAME}))\s*=>`, "gu");

export const blank = (text: string) => " ".repeat(text.length);

export function namesIn({ text, start }: Span): Name[] {
  return Array.from(text.matchAll(NAMES), ({ 0: name, index }) => ({
    text: name,
    start: start + index,
    isCalled: text.startsWith("()", index + name.length),
  }));
}

/** The chains of names that a snippet uses, and the parameters of its arrow functions. */
export function readSnippet({ text, start, role: ownRole }: Snippet): {
  chains: Chain[];
  parameters: Pattern[];
} {
  const parameters: Pattern[] = [];
  const code = withoutTemplateText(text).replace(ARROW, (all, list?: string, lone?: string, at = 0) => {
    const from = start + at + (list === undefined ? 0 : 1);
    parameters.push({ text: list ?? lone ?? "", start: from, from, until: start + text.length });
    return blank(all);
  });

  const chains = [...code.matchAll(TOKEN)].flatMap(({ 1: chain, 2: mark = "", index }): Chain | never[] => {
    if (chain === undefined) return [];
    const before = code.slice(Math.max(0, index - 80), index).trimEnd();
    const isKey = mark === ":" && /[{,]$/.test(before);
    const isMember = isKey || /(?<!\.\.)\.$/.test(before);
    if (!isMember && KEYWORDS.has(chain)) return [];

    let role = (chain === text.trim() && ownRole) || "read";
    if (mark.endsWith("(")) role = "call";
    else if (isKey || /[-+=]$/.test(mark)) role = "write";
    return { names: namesIn({ text: chain, start: start + index }), role, isMember };
  });
  return { chains, parameters };
}

/** Blanks the text of each template string, and keeps the code in its `${…}`. */
function withoutTemplateText(code: string): string {
  return code.replace(/`[^`]*`/g, (string) =>
    string.replace(/\$\{((?:[^{}]|\{[^{}]*\})*)\}|[^]/g, (all, inner?: string) =>
      inner === undefined ? " " : ` [${inner}]`,
    ),
  );
}

/** `my-button` and `myButton` are both `MyButton`. */
export function pascalCase(name: string): string {
  return name.replace(/(?:^|[-_\s])(\p{L})/gu, (_, letter: string) => letter.toUpperCase());
}
