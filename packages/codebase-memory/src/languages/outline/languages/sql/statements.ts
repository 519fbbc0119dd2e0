// Reads `CREATE` statements.
import type { SyntaxNode } from "../../../../syntax/tree.js";
import { words } from "../../../words.js";
import type { Definition } from "../../description.js";
import { bare } from "../../select.js";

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
export const BEFORE_NAME = words("IF NOT EXISTS CONCURRENTLY BODY ONLY");
const CONSTRAINTS = words("CHECK CONSTRAINT EXCLUDE FOREIGN FULLTEXT INDEX KEY LIKE PRIMARY SPATIAL UNIQUE");

export const keyOf = (node: SyntaxNode | undefined) => (node?.type === "word" ? node.text.toUpperCase() : "");

/** What a `CREATE` statement makes: the word for its kind, and the tokens after that. */
function subjectOf(statement: SyntaxNode | undefined): { word: string; rest: SyntaxNode[] } | undefined {
  if (keyOf(statement?.first) !== "CREATE") return undefined;
  const parts = statement?.children ?? [];
  const at = parts.findIndex((part) => KINDS.has(keyOf(part)) || OTHER_OBJECTS.has(keyOf(part)));
  return at < 0 ? undefined : { word: keyOf(parts[at]), rest: parts.slice(at + 1) };
}

export function readCreation(statement: SyntaxNode): Definition | undefined {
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

export function readColumn(item: SyntaxNode): Definition | undefined {
  const list = item.parent;
  const statement = list?.parent;
  // Only the list that follows the table's name holds columns.
  const isTable =
    /^CREATE\s+(?:\w+\s+){0,4}TABLE\s+(?:IF NOT EXISTS\s+)?(?:"[^"]*"|\[[^\]]*\]|[^\s("[])+\s*$/i.test(
      item.tree.source.slice(statement?.start, list?.start),
    );
  return isTable && !isConstraint(item.first, item.first?.next)
    ? { kind: "property", name: bare(item.first) }
    : undefined;
}

const COMMON_TYPE =
  /^(N?(VAR)?CHAR(ACTER|2)?|(TINY|SMALL|BIG)?INT(EGER)?|TEXT|STRING|UUID|BYTEA|BLOB|JSONB?)$/;

/** `KEY` and `INDEX` start an index in MySQL, and can name a column elsewhere. */
export function isConstraint(first: SyntaxNode | undefined, second: SyntaxNode | undefined): boolean {
  const isColumn = /^(KEY|INDEX)$/.test(keyOf(first)) && COMMON_TYPE.test(keyOf(second));
  return CONSTRAINTS.has(keyOf(first)) && !isColumn;
}
