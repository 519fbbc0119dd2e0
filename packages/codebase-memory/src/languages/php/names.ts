// The file alone decides a name's namespace in PHP. The declaration with that full name may be in any file.
import type { FactsBuilder } from "../../facts/builder.js";
import { methodKey } from "../../facts/model.js";
import { UNKNOWN, classOf, self, shared, type Draft, type Term } from "../../facts/terms.js";
import { readingContext } from "../reading-context.js";

export type NameKind = "class" | "function" | "const";

export interface EnclosingClass {
  draft: Draft;
  parent: Term;
  /** Holds the properties that the class assigns without declaring them. */
  undeclared: Draft;
  /** The properties that the class declares, by their names with the `$`. */
  properties: Map<string, Draft>;
}

/** The state at the current position in the file. */
interface Context {
  namespace: string;
  /** Maps the lower-case `sharedName` of each alias to the full name. */
  aliases: Map<string, string>;
  type?: EnclosingClass;
  /** The type parameters that `@template` tags have declared. */
  templates: ReadonlyMap<string, Draft>;
  /** What the `@var` tags above the current statement say. The key is empty for a tag with no variable. */
  hints: ReadonlyMap<string, Term>;
}

export const { contextOf, withContext } = readingContext((): Context => ({
  namespace: "",
  aliases: new Map(),
  templates: new Map(),
  hints: new Map(),
}));

/** A class, a function and a constant can share a name, so each kind gets its own key. */
export function sharedName(kind: NameKind, name: string): string {
  return kind === "class" ? name : kind === "function" ? methodKey(name) : `${name}=`;
}

/** A stub or a polyfill is shared under this key, which is used only if the function has no other definition. */
export function standInName(name: string): string {
  return `\\${name}`;
}

export function inNamespace(name: string, build: FactsBuilder): string {
  const { namespace } = contextOf(build);
  return namespace === "" ? name : `${namespace}\\${name}`;
}

export function addAlias(kind: NameKind, alias: string, fullName: string, build: FactsBuilder): void {
  contextOf(build).aliases.set(sharedName(kind, alias).toLowerCase(), fullName);
}

export function named(kind: NameKind, written: string, build: FactsBuilder): Term {
  const names = fullNames(kind, written, build).map((name) => sharedName(kind, name));
  return shared(kind === "function" ? names.flatMap((name) => [name, standInName(name)]) : names);
}

/** Looks up a class by its name, or by `self`, `static` or `parent`. */
export function classNamed(written: string, build: FactsBuilder): Term {
  const { type } = contextOf(build);
  switch (written.toLowerCase()) {
    case "self":
      return type?.draft ?? UNKNOWN;
    case "static":
      return classOf(thisOf(build));
    case "parent":
      return type?.parent ?? UNKNOWN;
    default:
      return named("class", written, build);
  }
}

export function thisOf(build: FactsBuilder): Term {
  const { type } = contextOf(build);
  return type ? self(type.draft) : UNKNOWN;
}

/** Returns the full names to try, in order. Only functions and constants fall back on the global namespace. */
function fullNames(kind: NameKind, written: string, build: FactsBuilder): string[] {
  if (written.startsWith("\\")) return [written.slice(1)];
  const [head = "", ...rest] = written.split("\\");
  if (rest.length > 0 && head.toLowerCase() === "namespace") return [inNamespace(rest.join("\\"), build)];

  const headKind = rest.length > 0 ? "class" : kind;
  const imported = contextOf(build).aliases.get(sharedName(headKind, head).toLowerCase());
  if (imported !== undefined) return [[imported, ...rest].join("\\")];
  const local = inNamespace(written, build);
  return headKind === "class" || local === written ? [local] : [local, written];
}
