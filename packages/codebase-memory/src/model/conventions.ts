// The rules of single languages that features depend on. A feature asks here, and never tests for a language.
import type { Family } from "../languages/catalog.js";
import type { FileRow, SymbolRow } from "./model.js";

/** In these families, an import of a class that has left its package still leads to that package. */
export const FAMILIES_IMPORTING_PACKAGES: readonly Family[] = ["jvm"];

/** Whether imports name this folder itself, and not the files or folders in it. */
export function isImportedAsFolder({ family, unit }: FileRow, folder: string): boolean {
  return family === "go" && unit === folder;
}

/** Whether each file opens a namespace again, so that no file declares it. */
export function reopensNamespaces(family: Family | undefined): boolean {
  return family === "c";
}

/** Whether a name is public unless it is marked, so that being public does not show that it is meant for others. */
export function isPublicByDefault(family: Family): boolean {
  return family === "python" || family === "ruby";
}

/** The method by which a class learns of its subclasses, in a language whose frameworks find classes that way. */
export function subclassHookOf(family: Family): string | undefined {
  return family === "ruby" ? "inherited" : undefined;
}

/** Whether a symbol is the `tag` of `typedef struct tag { … } name;`. `symbols` are those of its file. */
export function isTagOfTypedef(
  { family, kind, startLine, endLine }: SymbolRow,
  symbols: readonly SymbolRow[],
): boolean {
  if (family !== "c" || (kind !== "struct" && kind !== "enum")) return false;
  return symbols.some(
    (other) => other.kind === "type" && other.startLine === startLine && other.endLine === endLine,
  );
}

const PATH_PREFIX = /\b\w+(?:[./\\]|::)/g;
const IMPORT_SOURCES: Partial<Record<Family, RegExp>> = {
  python: /\bfrom\s+\S+/g,
  javascript: /"[^"]*"|'[^']*'/g,
};

/** An import statement without the parts that say where its names come from. */
export function withoutImportSource(statement: string, family: Family): string {
  return statement.replace(IMPORT_SOURCES[family] ?? PATH_PREFIX, " ");
}

/** Whether code can name a dependency in any path, with no import statement. */
export function namesDependenciesInline(family: Family): boolean {
  return family === "rust";
}
