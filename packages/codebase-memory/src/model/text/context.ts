// What kind of text lies around a match that the parser left no record of.
import { MARKUP_FILE } from "../../languages/catalog.js";
import { COMMENT_LINE, PROSE_FILE } from "../project-text.js";
import { isInTranslatedText } from "./locales.js";
import { blockNamedAt } from "./named-blocks.js";
import type { Match } from "./search.js";
import { near, type Literal } from "./text-file.js";

/** `file` is a file that amk does not parse. `prose` is a document, or a sentence in a string. */
export type Context = "code" | "string" | "file" | "comment" | "prose";

const TEMPLATE_MARK = /\{\{|\{%|<%|\$\{/;
const SQL =
  /\b(select|insert|update|delete|from|where|join|order by|group by|returning|table|column|index|asc|desc)\b/i;
const TEST_TITLE = /\b(describe|context|it|test|suite|Run)(\.\w+)*[( ]\s*$/;

export function contextOf(match: Match): Context {
  const { file, offset } = match;
  const literal = file.literalAt(offset);
  // A query's name stands in a comment, but code loads the query by it.
  if (literal?.isComment && blockNamedAt(match) === "query") return "file";
  if (file.source) return literal ? contextIn(literal, match) : "code";

  const text = file.lineNear(offset);
  const before = file.text.slice(...near(offset, file.startOfLine(match.line), offset));
  if (/\.pot?$/.test(file.path) && text.startsWith("#")) return "comment";
  if (isInTranslatedText(file.path, before)) return "prose";
  if (TEMPLATE_MARK.test(text)) return "file";
  if (PROSE_FILE.test(file.path)) return "prose";
  return literal?.isComment || COMMENT_LINE.test(text) ? "comment" : "file";
}

/** Whether a word stands in the text between the tags of a component. */
export function isMarkupText({ file, offset }: Match): boolean {
  if (!MARKUP_FILE.test(file.path)) return false;
  const [start, end] = near(offset, 0, file.text.length);
  const [before, after] = [file.text.slice(start, offset), file.text.slice(offset, end)];
  const opener = Math.max(before.lastIndexOf(">"), before.lastIndexOf("}"));
  const [own, closer = ""] = /^[^<>{}=@]*(<\/|<[A-Za-z]|\{)/.exec(after) ?? [];
  if (opener < 0 || own === undefined || /[<{=@]/.test(before.slice(opener))) return false;
  const followsTag =
    /[\w"'}/\s<]>$/.test(before.slice(opener - 1, opener + 1)) && !/<(script|style)\b[^<]*$/.test(before);
  return closer === "</"
    ? !/^(script|style)/.test(after.slice(own.length))
    : followsTag && !/[;()]/.test(before.slice(opener) + own);
}

/** Only these can be a use. */
export function canRun(context: Context): boolean {
  return context !== "comment" && context !== "prose";
}

function contextIn({ start, end, isComment }: Literal, { file, offset, spelling }: Match): Context {
  const before = file.text.slice(Math.max(0, start - 200), start);
  const [from, to] = near(offset, start, end);
  const text = file.text.slice(from, to);
  const isDocstring =
    /^("""|''')/.test(file.text.slice(start, start + 3)) &&
    /(^|:[ \t]*(#.*)?\r?\n|^(#.*\n)+)\s*[ru]?$/.test(before);
  if (isComment || isDocstring) return "comment";
  if (file.isTest && TEST_TITLE.test(before)) return "prose";

  const [left, right] = [text.slice(0, offset - from), text.slice(offset - from + spelling.length)];
  const hasNeighbour = /\b[a-z]+ $/i.test(left.slice(-30)) || /^ [a-z]+\b/.test(right);
  return hasNeighbour && !/[=?{(<$]/.test(text) && !SQL.test(text) ? "prose" : "string";
}

/**
 * Whether a match stands where data has its names: as a whole string, a key, a member, or a word in SQL or in a
 * template's expression. `title` in a sentence does not.
 */
export function isDataName(match: Match): boolean {
  if (blockNamedAt(match)) return true;
  const { file, offset, line, spelling } = match;
  const before = file.text.slice(Math.max(file.startOfLine(line), offset - 200), offset);
  const after = file.text.slice(offset + spelling.length, offset + spelling.length + 2);
  if (/["'`]$/.test(before) && /^["'`,]/.test(after)) return true;
  if (/^\s*(- )?$/.test(before) && after.startsWith(":")) return true;
  if (/(\{\{|\{%|<%|\$\{)[^}"']*$/.test(before)) return true;
  const literal = file.literalAt(offset);
  return literal !== undefined && SQL.test(file.text.slice(...near(offset, literal.start, literal.end)));
}
