// A column such as `title` has the name of an ordinary word, which most often does not mean the column.
import { SCHEMA_FAMILY } from "../../languages/schemas.js";
import { canRun, isDataName, type Context } from "../text/context.js";
import { partsOf, type Match } from "../text/search.js";
import type { Named } from "../text/spellings.js";
import { isColumn } from "./other-columns.js";

export function isOneWordColumn(symbol: Named): boolean {
  return isColumn(symbol) && partsOf(symbol.name).length === 1;
}

const SQL_LINE = /\b(SELECT|INSERT|UPDATE|SET|WHERE|AND|OR|ON|BY|AS)\b|^\s*(\w+\.)?\w+,?\s*$/;

/** Whether a mention of such a column stands in code, in SQL, or where data has its names. */
export function mayBeColumn(match: Match, context: Context): boolean {
  const { file, offset, line } = match;
  if (context === "code" || file.source?.family === SCHEMA_FAMILY) return canRun(context);
  if (!canRun(context) || isPartOfKey(match)) return false;
  const before = file.text.slice(Math.max(0, offset - 2), offset);
  if (/<\/?$/.test(before)) return false;
  return isDataName(match) || /[\w)\]?]\.$/.test(before) || SQL_LINE.test(file.lineText(line));
}

/** Whether a name is only a part of a translation's key or of a style's class, as in `page.feed.title` or `title-bar`. */
export function isPartOfKey({ file, offset, spelling }: Match): boolean {
  const before = file.text.slice(Math.max(0, offset - 100), offset);
  return (
    /["'][\w-]+\.[\w.-]+\.$|\w-$/.test(before) ||
    /^-[a-z]/.test(file.text.slice(offset + spelling.length, offset + spelling.length + 2))
  );
}
