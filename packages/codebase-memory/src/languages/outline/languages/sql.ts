import type { SyntaxNode } from "../../../syntax/tree.js";
import type { Definition, Name, Outline } from "../description.js";
import { bare } from "../select.js";
import { words } from "../../words.js";
import { parseSql } from "./sql-tree.js";

const KINDS = new Map<string, Definition["kind"]>([
  ["TABLE", "struct"],
  ["VIEW", "struct"],
  ["TYPE", "type"],
  ["DOMAIN", "type"],
  ["SCHEMA", "namespace"],
  ["PACKAGE", "namespace"],
  ["FUNCTION", "function"],
  ["PROCEDURE", "function"],
  ["PROC", "function"],
  ["AGGREGATE", "function"],
  ["TRIGGER", "function"],
  ["INDEX", "constant"],
  ["POLICY", "constant"],
  ["SEQUENCE", "variable"],
]);

const OTHER_OBJECTS = words(
  "CAST DATABASE EXTENSION LANGUAGE OPERATOR PUBLICATION ROLE RULE SEARCH SERVER USER",
);
const BEFORE_NAME = words("IF NOT EXISTS CONCURRENTLY BODY ONLY");
const CONSTRAINTS = words("CHECK CONSTRAINT EXCLUDE FOREIGN FULLTEXT INDEX KEY LIKE PRIMARY SPATIAL UNIQUE");
const BEFORE_USE = words("CALL EXEC EXECUTE EXISTS FROM INTO JOIN REFERENCES TABLE UPDATE");
const NEVER_CALLED = words(
  "AND ANY AS CHECK EXISTS FUNCTION IF IN KEY NOT ON OR OVER SELECT SET UNIQUE USING VALUES WHERE",
);

const keyOf = (node: SyntaxNode | undefined) => (node?.type === "word" ? node.text.toUpperCase() : "");

/** What a `CREATE` statement makes: the word for its kind, and the tokens after that. */
function subjectOf(statement: SyntaxNode | undefined): { word: string; rest: SyntaxNode[] } | undefined {
  if (keyOf(statement?.first) !== "CREATE") return undefined;
  const parts = statement?.children ?? [];
  const at = parts.findIndex((part) => KINDS.has(keyOf(part)) || OTHER_OBJECTS.has(keyOf(part)));
  return at < 0 ? undefined : { word: keyOf(parts[at]), rest: parts.slice(at + 1) };
}

function readStatement(statement: SyntaxNode): Definition | undefined {
  const { word = "", rest = [] } = subjectOf(statement) ?? {};
  const kind = KINDS.get(word);
  let at = rest.findIndex((part) => !BEFORE_NAME.has(keyOf(part)));
  // An index need not have a name.
  if (!kind || at < 0 || keyOf(rest[at]) === "ON") return undefined;

  const owners: string[] = [];
  for (; rest[at + 1]?.text === "."; at += 2) owners.push(bare(rest[at])?.text ?? "");
  const opensBody = (part: SyntaxNode) =>
    /^(AS|IS|BEGIN)$/.test(keyOf(part)) || (word === "TABLE" && part.type === "list");
  return {
    kind,
    name: bare(rest[at]),
    owner: owners.join("."),
    body: kind === "type" ? undefined : rest.find(opensBody),
  };
}

function readColumn(item: SyntaxNode): Definition | undefined {
  const list = item.parent;
  const statement = list?.parent;
  // Only the list that follows the table's name holds columns.
  const isTable =
    /^CREATE\s+(?:\w+\s+){0,4}TABLE\s+(?:IF NOT EXISTS\s+)?(?:"[^"]*"|\[[^\]]*\]|[^\s("[])+\s*$/i.test(
      item.tree.source.slice(statement?.start, list?.start),
    );
  return isTable && !CONSTRAINTS.has(keyOf(item.first))
    ? { kind: "property", name: bare(item.first) }
    : undefined;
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
