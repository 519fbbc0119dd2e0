// Reads the types in docblocks, as PHPDoc, PHPStan and Psalm write them.
import type { FactsBuilder } from "../../facts/builder.js";
import { commentAbove } from "../../facts/documentation.js";
import { UNKNOWN, classOf, instance, tuple, union, type Draft, type Term } from "../../facts/terms.js";
import type { SyntaxNode } from "../../syntax/tree.js";
import { words } from "../words.js";
import { classNamed, contextOf, thisOf } from "./names.js";

export interface Tag {
  /** The tag's name, without the `@` and without a prefix such as `psalm-`. */
  name: string;
  /** The first word, which is usually a type. */
  type: string;
  /** The rest of the line after the first word. */
  rest: string;
}

const TAG = /(?:^|\/\*)[ \t*]*@(?:phpstan-|psalm-)?([\w-]+)[ \t]+(.{1,400})/gm;
const COLLECTIONS = words("array iterable list non-empty-array non-empty-list");
const NOT_CLASSES = words(`
  bool boolean callable double false float int integer mixed never null numeric object resource scalar string
  true void`);

export function tagsAbove(node: SyntaxNode): Tag[] {
  return tagsIn(commentAbove(node));
}

export function tagsIn(comment: string): Tag[] {
  if (!comment.includes("@")) return [];
  return [...comment.matchAll(TAG)].map(([, name = "", text = ""]) => {
    const [type = "", ...rest] = splitOutsideBrackets(text.replace(/\*\/.*/, "").trim(), /\s/);
    return { name, type, rest: rest.join(" ").trim() };
  });
}

/** Maps variables to the types that the tags in `names` give them. The key is empty if a tag names no variable. */
export function variableTypes(
  tags: readonly Tag[],
  names: readonly string[],
  build: FactsBuilder,
): Map<string, Term> {
  const types = new Map<string, Term>();
  for (const { name, type, rest } of tags) {
    if (!names.includes(name)) continue;
    // Some authors write the variable before the type.
    const isReversed = type.startsWith("$") && type !== "$this";
    const variable = isReversed ? type : (/^[&.]*(\$\w+)/.exec(rest)?.[1] ?? "");
    const term = documentedType(isReversed ? (rest.split(" ")[0] ?? "") : type, build);
    if (term !== UNKNOWN) types.set(variable, term);
  }
  return types;
}

/** Returns the type parameters that these `@template` tags declare, and also all those that are now in scope. */
export function declareTemplates(tags: readonly Tag[], build: FactsBuilder) {
  const own: Draft[] = [];
  for (const { name, type, rest } of tags) {
    if (!/^template(-co\w+)?$/.test(name) || own.some((draft) => draft.name === type)) continue;
    const bound = /^(?:of|as) (\S+)/.exec(rest)?.[1];
    own.push(build.declare(type, "typeParameter", documentedType(bound ?? "", build)));
  }
  const outer = contextOf(build).templates;
  const templates =
    own.length > 0 ? new Map([...outer, ...own.map((each) => [each.name, each] as const)]) : outer;
  return { own, templates };
}

/** A value of the type that `text` spells. A collection is a tuple of one, which stands for every element. */
export function documentedType(text: string, build: FactsBuilder): Term {
  const choices = splitOutsideBrackets(text, /[|&]/).map((choice) => singleType(choice.trim(), build));
  return union(choices.filter((choice) => choice !== UNKNOWN));
}

/** The name and the arguments of `Name<A, B>`. */
export function splitGeneric(text: string, build: FactsBuilder): { name: string; args: Term[] } {
  const [, name = "", list] = /^([$\w\\-]+)(?:<(.*)>)?$/.exec(text) ?? [];
  const args = list === undefined ? [] : splitOutsideBrackets(list, /,/);
  return { name, args: args.map((each) => documentedType(each, build)) };
}

function singleType(text: string, build: FactsBuilder): Term {
  if (text.startsWith("?")) return singleType(text.slice(1), build);
  if (text.endsWith("[]")) return collectionOf(singleType(text.slice(0, -2), build));
  if (text.startsWith("(") && text.endsWith(")")) return documentedType(text.slice(1, -1), build);
  const [, parameters] = /^(?:callable|\\?Closure)\((.+)\)$/.exec(text) ?? [];
  if (parameters) return callbackOf(parameters, build);

  const { name, args } = splitGeneric(text, build);
  const last = args.at(-1) ?? UNKNOWN;
  if (name === "$this" || name === "static") return thisOf(build);
  if (name === "class-string") return last === UNKNOWN ? UNKNOWN : classOf(last);
  if (COLLECTIONS.has(name)) return collectionOf(last);
  if (!/^[a-z_\\][\w\\]*$/i.test(name) || NOT_CLASSES.has(name.toLowerCase())) return UNKNOWN;

  const value = instance(contextOf(build).templates.get(name) ?? classNamed(name, build), args);
  // By convention, the last type argument of an iterable class is the type of its elements.
  return last === UNKNOWN ? value : union([value, collectionOf(last)]);
}

function callbackOf(list: string, build: FactsBuilder): Term {
  const callback = build.declare("", "function");
  const parameters = splitOutsideBrackets(list, /,/).map((each) => documentedType(each, build));
  callback.signatures.push({ typeParameters: [], parameters, returns: UNKNOWN });
  return callback;
}

function collectionOf(element: Term): Term {
  return element === UNKNOWN ? UNKNOWN : tuple([element]);
}

function splitOutsideBrackets(text: string, separator: RegExp): string[] {
  const parts: string[] = [];
  let depth = 0;
  let start = 0;
  for (let at = 0; at < text.length; at++) {
    const character = text.charAt(at);
    if ("<({".includes(character)) depth++;
    else if (">)}".includes(character)) depth--;
    else if (depth === 0 && separator.test(character)) {
      parts.push(text.slice(start, at));
      start = at + 1;
    }
  }
  return [...parts, text.slice(start)];
}
