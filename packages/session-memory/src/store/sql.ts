// Every statement is written once, for SQLite and PostgreSQL alike. What the two spell differently is in this file.
import type { PostgresValue } from "@amk/core";

export type Dialect = "sqlite" | "postgres";
export type Value = string | number | null | Uint8Array;

export interface Statement {
  readonly dialect: Dialect;
  text: string;
  readonly values: Value[];
  /** For PostgreSQL, which also takes lists. */
  readonly parameters: PostgresValue[];
}

/** A statement, or a part of one. It adds itself to `statement`. */
export type Sql = (statement: Statement) => void;

/** A template whose values become parameters. Another `Sql` is put in as it is. */
export function sql(texts: TemplateStringsArray, ...parts: (Value | Sql)[]): Sql {
  return (statement) => {
    for (let index = 0; index < texts.length; index++) {
      statement.text += texts[index];
      if (index < parts.length) add(statement, parts[index] ?? null);
    }
  };
}

function add(statement: Statement, part: Value | Sql): void {
  if (typeof part === "function") return part(statement);
  if (statement.dialect === "postgres") statement.text += `$${statement.parameters.push(part)}`;
  else {
    statement.values.push(part);
    statement.text += "?";
  }
}

export function compile(query: Sql, dialect: Dialect): Statement {
  const statement: Statement = { dialect, text: "", values: [], parameters: [] };
  query(statement);
  return statement;
}

/** Only for text of amk's own, such as a table's name. */
export function raw(text: string): Sql {
  return (statement) => void (statement.text += text);
}

export const NOTHING = raw("");

export function joined(parts: readonly (Value | Sql)[], separator = ", "): Sql {
  return (statement) => {
    for (let index = 0; index < parts.length; index++) {
      if (index > 0) statement.text += separator;
      add(statement, parts[index] ?? null);
    }
  };
}

export function byDialect(spellings: Record<Dialect, Sql>): Sql {
  return (statement) => spellings[statement.dialect](statement);
}

const spelt = (sqlite: string, postgres: string) =>
  byDialect({ sqlite: raw(sqlite), postgres: raw(postgres) });

export const GREATEST = spelt("max", "greatest");
/** Takes a text and a part of it, and gives 0 if the part is missing. */
export const POSITION = spelt("instr", "strpos");
export const JSON_ARRAY = spelt("json_array", "json_build_array");
export const JSON_LIST = spelt("json_group_array", "json_agg");

/** SQLite has no statistics here, and must be told which index to use. */
export const indexedBy = (index: string) => spelt(`INDEXED BY ${index}`, "");
/** A column whose index SQLite must not use. */
export const unindexed = (column: string) => spelt(`+${column}`, column);

/** As in sql`seq ${among(seqs)}`. The list is one parameter, however long. */
export function among(list: readonly (string | number)[]): Sql {
  return (statement) => {
    if (statement.dialect === "postgres") statement.text += `= ANY ($${statement.parameters.push(list)})`;
    else sql`IN (SELECT value FROM json_each(${JSON.stringify(list)}))`(statement);
  };
}

/** Like `IN`, for a query with few results. PostgreSQL then looks each up, whatever its statistics say. */
export function amongFew(query: Sql): Sql {
  return byDialect({ sqlite: sql`IN (${query})`, postgres: sql`= ANY (ARRAY(${query}))` });
}

/** A table `name` with a row for each item of a JSON array, whose column `value` is the item. */
export function itemsOf(json: Sql | string, name: string): Sql {
  return byDialect({
    sqlite: sql`json_each(${json}) AS ${raw(name)}`,
    postgres: sql`json_array_elements_text(${json}::json) AS ${raw(name)}(value)`,
  });
}

/** SQLite joins bytes as text. */
export function asBytes(expression: Sql): Sql {
  return byDialect({ sqlite: sql`CAST(${expression} AS BLOB)`, postgres: expression });
}

/** All the values of a column of bytes, end to end. */
export const endToEnd = (column: string) =>
  spelt(`CAST(group_concat(${column}, '') AS BLOB)`, `string_agg(${column}, '')`);

/** Between a text and a pattern from `inAnyCase`. */
export const MATCHES = spelt("GLOB", "~");

/** A JSON array of patterns, which match `texts` in any case. */
export function inAnyCase(texts: readonly string[]): Sql {
  return (statement) =>
    add(statement, JSON.stringify(texts.map((text) => patternOf(text, statement.dialect))));
}

/** SQLite's own `lower` and LIKE know only ASCII, and PostgreSQL's depend on the server's locale. */
function patternOf(text: string, dialect: Dialect): string {
  const pattern = text.replace(/[^]/gu, (character) => {
    const upper = character.toUpperCase();
    // After another letter, a sigma has a second lower case.
    const forms = [
      character,
      upper,
      character.toLowerCase(),
      upper.toLowerCase(),
      `a${upper}`.toLowerCase().slice(1),
    ];
    const letters = new Set(forms.filter((form) => form.length === character.length));
    if (letters.size > 1) return `[${[...letters].join("")}]`;
    return dialect === "sqlite"
      ? character.replace(/[*?[]/, "[$&]")
      : character.replace(/[!-/:-@[-`{-~]/, "\\$&");
  });
  return dialect === "sqlite" ? pattern : `^${pattern}$`;
}
