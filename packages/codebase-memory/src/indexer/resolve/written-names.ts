import { operandsOf, type ExpressionId } from "../../facts/model.js";
import type { OccurrenceRole } from "../../facts/occurrences.js";
import type { SourceFile } from "./workspace.js";

export interface WrittenName {
  name: string;
  hasReceiver: boolean;
  /** It is the name of a keyword argument. */
  isKeyword?: boolean;
}

/** The key under which an expression looks its name up. A callback has none: its name does not say what it is. */
export function writtenName(
  file: SourceFile,
  id: ExpressionId | undefined,
  role: OccurrenceRole,
): WrittenName | undefined {
  const expression = id === undefined ? undefined : file.facts.expressions[id];
  if (!expression) return undefined;
  const [op, label] = expression;

  if (op === "member" || op === "keyword" || op === "literalKey" || op === "free")
    return { name: String(label), hasReceiver: op !== "free", isKeyword: op === "keyword" };
  if (op === "first" || op === "union" || op === "overload")
    return writtenName(file, operandsOf(expression)[0], role);
  if (op === "shared") return { name: String(label).replace(/^.*[ \\]/, ""), hasReceiver: false };
  if (op !== "declared") return undefined;

  const declaration = file.declaration(Number(label));
  if (declaration.role !== "alias")
    return role === "supertype" ? { name: declaration.name, hasReceiver: false } : undefined;
  const [importedBy, importedName] = file.facts.expressions[declaration.value ?? 0] ?? [];
  return { name: importedBy === "member" ? String(importedName) : declaration.name, hasReceiver: false };
}

/** Removes the marks that keep methods, extensions and types of one name apart. */
export function withoutMarks(key: string): string {
  return key.replace(/^(\.|type |.*::)|(\(\)|<\d+>)$/g, "");
}
