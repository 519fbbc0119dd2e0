// Migrations are often strings in a program. Everything else is blanked, so that the SQL keeps its lines and columns.
import { blank } from "../../../blank.js";
import { dialectOf } from "@amk/core/source";
import { isMigrationSource, undoneParts } from "./migrations.js";

const DEFINES_TABLE = /\b(?:CREATE|ALTER|DROP|RENAME)\s+(?:\w+\s+)?TABLE\b/i;
const STARTS_AS_SQL =
  /^\s*(?:--|\/\*|(?:CREATE|ALTER|DROP|RENAME|BEGIN|DO|IF|SET|PRAGMA|INSERT|UPDATE|DELETE|WITH|SELECT|LOCK)\s)/i;
/** What stands between two strings that are joined into one. */
const JOINT = /^[\s+.\\]*$/;

/** The SQL in a migration's strings, or `undefined` if it has none that changes a table. */
export function embeddedSql(path: string, text: string): string | undefined {
  const dialect = isMigrationSource(path) && DEFINES_TABLE.test(text) ? dialectOf(path) : undefined;
  if (!dialect) return undefined;
  const isUndone = undoneParts(path, text);

  let sql = "";
  for (const { 0: token, index, groups } of text.matchAll(dialect.token)) {
    if (groups?.comment !== undefined || isUndone(index)) continue;
    const quotes = /^("""|''')/.test(token) ? 3 : 1;
    const isHeredoc = token.startsWith("<<");
    const from = isHeredoc ? token.indexOf("\n") + 1 : quotes;
    const start = index + from;
    const content = token.slice(from, isHeredoc ? token.lastIndexOf("\n") : -quotes);
    const gap = text.slice(sql.length, start);
    const continues = sql !== "" && JOINT.test(gap.replace(/["'`]/g, ""));
    const isReverse = /\breverse\w*\s*=\s*\[?\s*$/.test(text.slice(Math.max(0, index - 80), index));
    if (!continues && (isReverse || !STARTS_AS_SQL.test(content))) continue;
    sql += (continues || sql === "" ? blank(gap) : blank(gap).replace(" ", ";")) + withoutEscapes(content);
  }
  return DEFINES_TABLE.test(sql) ? sql : undefined;
}

/** A placeholder becomes marks, so that it is never read as a name. */
function withoutEscapes(content: string): string {
  return content
    .replace(/\\(["`'])([^\\\n]*)\\\1/g, " $1$2$1 ")
    .replace(/\\[nrt]/g, "  ")
    .replace(/[$#]?\{[^{}\n]*\}|%(?:\(\w+\))?[sdqv]/g, (placeholder) => "?".repeat(placeholder.length));
}
