// A rough reading of the tables that a query names. It also works on the part of a query that one string holds.

const NAME = String.raw`\\?["\x60[]?(\w+)\\?["\x60\]]?`;
const KEYWORD =
  "(?:join|inner|left|right|full|cross|on|where|set|values|using|group|order|limit|union|returning|select|add|drop)";
const TABLE = new RegExp(
  String.raw`\b(?:from|join|into|update|table|references|index\s[^;(]*?\bon)\s+(?:(?:if|not|exists|only)\s+)*` +
    String.raw`(?:["\x60[]?\w+["\x60\]]?\.)?${NAME}(?:\s+(?:as\s+)?(?!${KEYWORD}\b)(\w+))?`,
  "gi",
);
const QUERY = /\b(?:select|insert|update|delete|alter|create|join)\s/i;
const QUALIFIER = new RegExp(String.raw`${NAME}\.\\?["\x60[]?$`);

/**
 * The tables that a column at `offset` of a statement can belong to, in lower case. The list is empty if the
 * statement does not show them.
 */
export function tablesOfColumnAt(statement: string, offset: number): string[] {
  if (!QUERY.test(statement)) return [];
  const tables = Array.from(statement.matchAll(TABLE), ([, name = "", alias]) => ({
    name: name.toLowerCase(),
    alias: alias?.toLowerCase(),
  }));
  const qualifier = QUALIFIER.exec(statement.slice(Math.max(0, offset - 100), offset))?.[1]?.toLowerCase();
  return tables
    .filter(({ name, alias }) => qualifier === undefined || qualifier === alias || qualifier === name)
    .map(({ name }) => name);
}
