import type { SyntaxNode } from "../../../../syntax/tree.js";
import { words } from "../../../words.js";
import type { Definition, Name, Outline } from "../../description.js";
import { bare } from "../../select.js";
import { alterationsIn } from "./alterations.js";
import { isUndoneAt } from "./migrations.js";
import { keyOf, readColumn, readCreation } from "./statements.js";
import { parseSql } from "./tree.js";

const BEFORE_USE = words("CALL EXEC EXECUTE EXISTS FROM INTO JOIN REFERENCES TABLE UPDATE");
const NEVER_CALLED = words(
  "AND ANY AS CHECK EXISTS FUNCTION IF IN KEY NOT ON OR OVER SELECT SET UNIQUE USING VALUES WHERE",
);

/** An added column is a symbol, and so is the new name of a column or a table. */
function readStatement(statement: SyntaxNode, path: string): Definition | Definition[] | undefined {
  const added = alterationsIn(statement).flatMap(({ definition }) => definition ?? []);
  if (added.length === 0) return readCreation(statement);
  return isUndoneAt(path, statement.tree, statement.start) ? undefined : added;
}

/** A routine is used by calling it, and a table by naming it after `FROM` or the like. */
function useOf(name: SyntaxNode): Name | undefined {
  const { source } = name.tree;
  if (source[name.end] === "." || NEVER_CALLED.has(keyOf(name))) return undefined;
  let before = name.previous;
  while (before?.text === ".") before = before.previous?.previous;
  return source[name.end] === "(" || BEFORE_USE.has(keyOf(before)) ? bare(name) : undefined;
}

export const outline: Outline = {
  parse: parseSql,
  definitions: { statement: readStatement, item: readColumn },
  calls: { word: useOf, quoted: useOf },
  strings: ["body"],
};
