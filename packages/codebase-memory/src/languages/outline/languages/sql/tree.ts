// No one grammar reads the dialects of SQL, and an outline needs little: statements, their tokens, and the
// items between their outermost parentheses.
import type { SyntaxTree } from "../../../../syntax/tree.js";
import { TreeWriter } from "../../../../syntax/tree-writer.js";

const TOKEN_TYPES = ["comment", "body", "string", "quoted", "word", "separator", "mark"] as const;
const TYPES = ["program", "statement", "list", "item", ...TOKEN_TYPES] as const;
const VOCABULARY = { types: TYPES, fields: [""] };

interface Token {
  type: (typeof TOKEN_TYPES)[number];
  start: number;
  end: number;
  /** In capitals, for a word or a mark; empty for the rest. */
  key: string;
}

/** Each group is one of `TOKEN_TYPES`, in order. MySQL has comments and escapes of its own. */
function tokenPattern(isMySql: boolean): RegExp {
  const escaped = String.raw`'(?:[^'\\]+|\\[^])*'?`;
  const groups = [
    String.raw`--.*|/\*(?![!+])[^]*?(?:\*/|(?![^]))${isMySql ? "|#.*" : ""}`,
    isMySql ? "(?!)" : String.raw`(?<tag>\$(?:[A-Za-z_]\w*)?\$)[^]*?(?:\k<tag>|(?![^]))`,
    isMySql ? escaped : `[eE]${escaped}|'[^']*'?`,
    String.raw`"[^"\n]*"|\x60[^\x60\n]*\x60|\[[\p{L}_][^[\]\n]*\]`,
    String.raw`(?!^(?:GO|go)[ \t]*$|^(?:DELIMITER|delimiter) )[\p{L}\d_#@][\p{L}\d_#@]*(?:\$[\p{L}\d_]+)*`,
    String.raw`^(?:(?:GO|go|/)[ \t]*$|(?:\\|DELIMITER |delimiter ).*)`,
    String.raw`\S`,
  ];
  return new RegExp(groups.map((group, at) => `(?<${TOKEN_TYPES[at]}>${group})`).join("|"), "gmu");
}

const STANDARD = tokenPattern(false);
const MYSQL = tokenPattern(true);

function tokensOf(text: string, pattern: RegExp, offset = 0): Token[] {
  return Array.from(text.matchAll(pattern), ({ 0: token, index, groups }) => {
    const type = TOKEN_TYPES.find((each) => groups?.[each] !== undefined) ?? "mark";
    const key = type === "word" || type === "mark" ? token.toUpperCase() : "";
    return { type, key, start: offset + index, end: offset + index + token.length };
  });
}

const ROUTINE = /^(FUNCTION|PROCEDURE|PROC|TRIGGER|PACKAGE)$/;
const CLOSES_OTHER_BLOCK = /^(IF|LOOP|WHILE|REPEAT|FOR)$/;

/** The position after the statement that starts at `first`. A routine's body has semicolons of its own. */
function statementEnd(tokens: readonly Token[], first: number, source: string): number {
  let isRoutine = false;
  let isInBody = false;
  let depth = 0;
  for (let at = first; at < tokens.length; at++) {
    const [before, token, next] = [tokens[at - 1], tokens[at], tokens[at + 1]];
    if (!token || token.type === "separator") return at;
    if (at > first && token.key === "CREATE" && source[token.start - 1] === "\n") return at;
    if (token.key === ";" && !isInBody) return at + 1;

    isRoutine ||= tokens[first]?.key === "CREATE" && at < first + 12 && ROUTINE.test(token.key);
    if (!isRoutine) continue;
    const opensBlock = token.key === "BEGIN" && !next?.key.startsWith("TRAN");
    isInBody ||=
      opensBlock || (/^[AI]S$/.test(token.key) && next?.type === "word" && source[token.end] === "\n");
    if (opensBlock || (token.key === "CASE" && before?.key !== "END")) depth++;
    else if (token.key === "END" && !CLOSES_OTHER_BLOCK.test(next?.key ?? "") && --depth <= 0)
      isInBody &&= next?.key !== ";";
  }
  return tokens.length;
}

export function parseSql(source: string): SyntaxTree {
  const isMySql = /^[ \t]*DELIMITER |\bENGINE\s*=|\b(?:TABLE|EXISTS|INTO) `/im.test(source);
  const tokens = tokensOf(source, isMySql ? MYSQL : STANDARD);
  const bodies = new Map(
    tokens
      .filter(({ type }) => type === "body")
      .map((body) => [body, tokensOf(source.slice(body.start + 1, body.end - 1), STANDARD, body.start + 1)]),
  );
  const inBodies = [...bodies.values()].reduce((sum, { length }) => sum + length, 0);
  const writer = new TreeWriter(source, VOCABULARY, 1 + 3 * tokens.length + inBodies);

  writer.open("program", 0);
  for (let at = 0, token; (token = tokens[at]);) {
    if (token.type === "comment" || token.type === "separator") {
      writer.token(token);
      at++;
      continue;
    }
    let end = statementEnd(tokens, at, source);
    while (tokens[end - 1]?.type === "comment") end--;
    writer.open("statement", token.start);
    writeStatement(tokens.slice(at, end), bodies, writer);
    at = end;
  }
  writer.close(source.length);
  return writer.tree;
}

function writeStatement(
  tokens: readonly Token[],
  bodies: ReadonlyMap<Token, Token[]>,
  writer: TreeWriter<(typeof TYPES)[number]>,
): void {
  let depth = 0;
  for (const token of tokens) {
    const endsItem = depth === 1 && (token.key === "," || token.key === ")");
    if (endsItem && writer.openType === "item") writer.close();
    else if (!endsItem && writer.openType === "list" && token.type !== "comment")
      writer.open("item", token.start);

    if (token.key === "(" && depth++ === 0) writer.open("list", token.start);
    writer.token(token, bodies.get(token));
    if (token.key === ")" && depth > 0 && --depth === 0) writer.close();
  }
  while (writer.openType !== "program") writer.close();
}
