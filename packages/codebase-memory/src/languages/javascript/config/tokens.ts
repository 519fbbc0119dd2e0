// A configuration file is a program, and is never run. The linker cannot wait for a parser, and needs only the
// literals, so the text is split into tokens and nested by its brackets. JSON is read the same way.

export type Token = Word | Group;

export interface Word {
  kind: "name" | "string" | "template" | "pattern" | "mark";
  /** A literal's text is what stands between its delimiters. */
  text: string;
}

export interface Group {
  kind: "group";
  /** The opening bracket. */
  text: string;
  tokens: Token[];
}

const TOKEN = new RegExp(
  [
    String.raw`\/\/.*|\/\*[^]*?(?:\*\/|$)`,
    String.raw`(?<string>"(?:[^"\\\n]|\\.)*"?|'(?:[^'\\\n]|\\.)*'?)`,
    String.raw`(?<template>\x60(?:[^\x60\\]|\\[^])*\x60?)`,
    // A slash divides only after a value.
    String.raw`(?=\/)(?<=[(,=:[!&|?{;]\s{0,80})(?<pattern>\/(?:[^/\\\n[]|\\.|\[(?:[^\]\\\n]|\\.){0,80}\]){1,300}\/)[a-z]*`,
    String.raw`(?<name>[\p{L}\d_$]+)`,
    String.raw`=>|\.\.\.|[=!]==?|\S`,
  ].join("|"),
  "gu",
);
const KINDS = ["string", "template", "pattern", "name"] as const;

/** Brackets that are nested deeper than this are read as if they were not. */
const MAX_DEPTH = 64;

export function tokenize(source: string): Token[] {
  const top: Token[] = [];
  const open: Token[][] = [];
  for (const { 0: text, groups } of source.matchAll(TOKEN)) {
    const tokens = open.at(-1) ?? top;
    const kind = KINDS.find((each) => groups?.[each] !== undefined);
    const inner = (kind && groups?.[kind]?.slice(1, -1)) ?? "";
    if (kind === "name") tokens.push({ kind, text });
    else if (kind) tokens.push({ kind, text: kind === "pattern" ? inner : inner.replace(/\\(.)/g, "$1") });
    else if (/^[)\]}]/.test(text)) open.pop();
    else if (/^[([{]/.test(text) && open.length < MAX_DEPTH) {
      const group: Group = { kind: "group", text, tokens: [] };
      tokens.push(group);
      open.push(group.tokens);
    } else if (!/^\/[/*]/.test(text)) tokens.push({ kind: "mark", text });
  }
  return top;
}

export function isMark(token: Token | undefined, text: string): boolean {
  return token?.kind === "mark" && token.text === text;
}

/** The tokens within a pair of brackets, if the token is such a pair. */
export function inside(token: Token | undefined, bracket: "(" | "[" | "{"): Token[] | undefined {
  return token?.kind === "group" && token.text === bracket ? token.tokens : undefined;
}

export function split(tokens: readonly Token[], mark: string): Token[][] {
  const parts: Token[][] = [[]];
  for (const token of tokens) {
    if (isMark(token, mark)) parts.push([]);
    else parts.at(-1)?.push(token);
  }
  return parts.filter((part) => part.length > 0);
}

/** The expression that starts at `from`. Without a semicolon, it ends where a value is followed by a name. */
export function expressionAt(tokens: readonly Token[], from: number): Token[] {
  let end = from;
  for (let token; (token = tokens[end]) && !isMark(token, ",") && !isMark(token, ";"); end++) {
    const before = end > from ? tokens[end - 1] : undefined;
    const followsValue = before && before.kind !== "mark" && !/^(new|await|async)$/.test(before.text);
    if (token.kind === "name" && followsValue) break;
  }
  return tokens.slice(from, end);
}
