// Reads the statements that add, drop or rename columns and tables, in the dialects of PostgreSQL, MySQL, SQLite,
// SQL Server, Oracle, H2 and ClickHouse.
import type { SyntaxNode } from "../../../../syntax/tree.js";
import { words } from "../../../words.js";
import type { Definition } from "../../description.js";
import { bare } from "../../select.js";
import { BEFORE_NAME, isConstraint, keyOf } from "./statements.js";

export interface Alteration {
  action: "add" | "drop" | "rename";
  /** With its schema, if that is written. */
  table: string;
  /** Absent if the table itself changes. */
  column?: string;
  /** The new name. */
  to?: string;
  /** The name that is added or dropped, or the new name. */
  node: SyntaxNode;
  definition?: Definition;
}

type Tokens = readonly SyntaxNode[];

const NOT_COLUMNS = words(
  "CONSTRAINT DEFAULT MATERIALIZE PARTITION PERIOD PROJECTION ROW STATISTICS SYSTEM TTL",
);
const OTHER_CLAUSES = words(
  `ALGORITHM ALTER ATTACH AUTO_INCREMENT CHARACTER CLEAR COLLATE COMMENT CONVERT DEFAULT DETACH DISABLE ENABLE ENGINE
  FORCE INHERIT LOCK MATERIALIZE MODIFY NO ORDER OWNER REPLICA RESET ROW_FORMAT SET VALIDATE`,
);
const VERB = /^(ALTER|DROP|RENAME)$/;
const MAY_ALTER = /^(?!CREATE|INSERT)[^]*?\b(?:(?:ALTER|DROP|RENAME)\s+TABLE|sp_rename)\b/i;

export function alterationsIn(statement: SyntaxNode): Alteration[] {
  if (!MAY_ALTER.test(statement.text)) return [];
  // A condition or a `DO` block can hold several of them, and SQL Server needs no semicolon between them.
  const tokens = leavesOf(statement);
  const starts = [...tokens.keys()].filter(
    (at) =>
      (VERB.test(keyOf(tokens[at])) && keyOf(tokens[at + 1]) === "TABLE") ||
      keyOf(tokens[at]) === "SP_RENAME",
  );
  return starts.flatMap((start, position) => {
    const rest = tokens.slice(start, starts[position + 1]);
    const end = rest.findIndex(({ text }) => text === ";");
    const [verb, ...after] = end < 0 ? rest : rest.slice(0, end);
    if (keyOf(verb) === "SP_RENAME") return renameByProcedure(after);
    if (keyOf(verb) === "ALTER") return alterTable(after.slice(1));
    return splitAtCommas(after.slice(1)).flatMap((clause): Alteration[] => {
      const { table, node, rest: target } = tableAt(clause);
      if (!node) return [];
      return keyOf(verb) === "DROP"
        ? [{ action: "drop", table, node }]
        : renameTable(table, target.slice(1), clause);
    });
  });
}

function leavesOf(node: SyntaxNode): SyntaxNode[] {
  if (node.type === "comment") return [];
  return node.first ? node.children.flatMap(leavesOf) : [node];
}

const isName = (node: SyntaxNode | undefined): node is SyntaxNode =>
  node?.type === "word" || node?.type === "quoted";
const nameOf = (node: SyntaxNode) => bare(node)?.text ?? "";

function withoutConditions(tokens: Tokens): Tokens {
  const at = tokens.findIndex((token) => keyOf(token) === "BODY" || !BEFORE_NAME.has(keyOf(token)));
  return at < 0 ? [] : tokens.slice(at);
}

/** Reads the table's name that the tokens start with. */
function tableAt(all: Tokens): { table: string; node?: SyntaxNode; rest: Tokens } {
  const tokens = withoutConditions(all);
  let end = 1;
  while (tokens[end]?.text === ".") end += 2;
  const node = tokens[end - 1];
  const table = tokens.slice(0, end).filter(isName).map(nameOf).join(".");
  const rest = tokens.slice(keyOf(tokens[end + 1]) === "CLUSTER" ? end + 3 : end);
  return { table, node: isName(node) ? node : undefined, rest };
}

/** Splits at the commas outside parentheses, and stops at a parenthesis that was not opened here. */
function splitAtCommas(tokens: Tokens): Tokens[] {
  const parts: SyntaxNode[][] = [[]];
  let depth = 0;
  for (const token of tokens) {
    if (token.text === "(") depth++;
    else if (token.text === ")" && --depth < 0) break;
    if (token.text === "," && depth === 0) parts.push([]);
    else parts.at(-1)?.push(token);
  }
  return parts;
}

function alterTable(tokens: Tokens): Alteration[] {
  const { table, node, rest } = tableAt(tokens);
  let verb = "";
  return (node ? splitAtCommas(rest) : []).flatMap((clause) => {
    const first = keyOf(clause[0]);
    const isVerb = /^(ADD|DROP|RENAME|CHANGE)$/.test(first) || OTHER_CLAUSES.has(first);
    // SQL Server writes the verb once for a list of columns.
    if (!isVerb) return verb === "ADD" || verb === "DROP" ? alterColumn(table, verb, clause, clause) : [];

    const isColumn = keyOf(clause[1]) === "COLUMN";
    const target = withoutConditions(clause.slice(isColumn ? 2 : 1));
    const isOther = !isColumn && (isConstraint(target[0], target[1]) || NOT_COLUMNS.has(keyOf(target[0])));
    verb = isOther ? "" : first;
    if (target[0]?.text === "(")
      return splitAtCommas(target.slice(1)).flatMap((each) => alterColumn(table, verb, each, each));
    if (verb !== "RENAME" || keyOf(target[1]) === "TO")
      return alterColumn(table, verb, target, clause, isColumn);
    return renameTable(table, /^(TO|AS)$/.test(keyOf(target[0])) ? target.slice(1) : target, clause);
  });
}

/** `tokens` start at the column's name. */
function alterColumn(
  table: string,
  verb: string,
  tokens: Tokens,
  clause: Tokens,
  isColumn = false,
): Alteration[] {
  const [name, second, third, fourth] = tokens;
  if (!isName(name) || (!isColumn && isConstraint(name, second))) return [];
  const column = nameOf(name);
  if (verb === "DROP") return [{ action: "drop", table, column, node: name }];
  if (verb === "ADD")
    return [
      { action: "add", table, column, node: name, definition: defined("property", name, table, tokens) },
    ];

  const isRenamedInAlter = verb === "ALTER" && keyOf(second) === "RENAME";
  const node = verb === "CHANGE" ? second : verb === "RENAME" ? third : isRenamedInAlter ? fourth : undefined;
  if (!isName(node) || nameOf(node) === column) return [];
  const definition = defined("property", node, table, clause);
  return [{ action: "rename", table, column, to: nameOf(node), node, definition }];
}

function renameTable(table: string, target: Tokens, clause: Tokens): Alteration[] {
  const { table: written, node } = tableAt(target);
  if (!node) return [];
  // The table stays in its schema unless another is named.
  const to = written.includes(".") ? written : table.replace(/[^.]*$/, () => written);
  const definition = defined("struct", node, to.replace(/\.?[^.]*$/, ""), clause);
  return [{ action: "rename", table, to, node, definition }];
}

/** `sp_rename 'table.column', 'name', 'COLUMN'` or `sp_rename 'table', 'name'`. */
function renameByProcedure(tokens: Tokens): Alteration[] {
  const strings = tokens.filter(({ type }) => type === "string").slice(0, 3);
  const [from, to, kind = "OBJECT"] = strings.map(({ text }) => text.replace(/['[\]]/g, ""));
  const node = strings[1];
  if (!from || !to || !node || !/^(COLUMN|OBJECT)$/i.test(kind)) return [];
  const [owner, name] = [from.replace(/\.?[^.]*$/, ""), from.replace(/.*\./, "")];
  const isColumn = kind.toUpperCase() === "COLUMN";
  const definition = {
    ...defined(isColumn ? "property" : "struct", node, owner, strings),
    name: { node, text: to },
  };
  return [
    {
      action: "rename",
      ...(isColumn ? { table: owner, column: name } : { table: from }),
      to,
      node,
      definition,
    },
  ];
}

function defined(kind: Definition["kind"], name: SyntaxNode, owner: string, extent: Tokens): Definition {
  return { kind, name: bare(name), owner, extent: [...extent], signatureEnd: extent.at(-1)?.end };
}
