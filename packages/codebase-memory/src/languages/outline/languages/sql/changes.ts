import type { SyntaxNode } from "../../../../syntax/tree.js";
import { alterationsIn, type Alteration } from "./alterations.js";
import { embeddedSql } from "./embedded.js";
import { isSqlFile, undoneParts } from "./migrations.js";
import { keyOf, readColumn, readCreation } from "./statements.js";
import { parseSql } from "./tree.js";

/** One step of a migration. A new table is one `add` for the table, and then one for each of its columns. */
export interface SchemaChange extends Omit<Alteration, "node" | "definition"> {
  path: string;
  line: number;
}

/** What a file does to tables and their columns, in order. */
export function schemaChangesIn(path: string, text: string): SchemaChange[] {
  const sql = isSqlFile(path) ? text : embeddedSql(path, text);
  if (sql === undefined || !/\b(?:TABLE|sp_rename)\b/i.test(sql)) return [];
  const isUndone = undoneParts(path, text);
  return parseSql(sql)
    .root.children.filter(({ type, start }) => type === "statement" && !isUndone(start))
    .flatMap((statement) => [...creationIn(statement), ...alterationsIn(statement)])
    .map(({ action, table, column, to, node }) => ({ action, table, column, to, path, line: node.line }));
}

function creationIn(statement: SyntaxNode): Alteration[] {
  const { name, owner, kind } = readCreation(statement) ?? {};
  const isTable = kind === "struct" && statement.children.slice(0, 6).some((each) => keyOf(each) === "TABLE");
  if (!isTable || !name || !("node" in name)) return [];
  const table = owner ? `${owner}.${name.text}` : name.text;
  const columns = (statement.child("list")?.children ?? []).flatMap((item): Alteration[] => {
    const column = item.type === "item" ? readColumn(item)?.name?.text : undefined;
    return column ? [{ action: "add", table, column, node: item }] : [];
  });
  return [{ action: "add", table, node: name.node }, ...columns];
}
