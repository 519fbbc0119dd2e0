// Finds what the names in a configuration file stand for. Such a file is small, so scopes are ignored.
import { expressionAt, inside, isMark, split, tokenize, type Token } from "./tokens.js";

/** A variable, or with `parameters` a function that returns `code`. */
export interface Definition {
  code: Token[];
  parameters?: string[];
}

const DECLARES = /^(const|let|var)$/;

/** How many tokens after a keyword are searched for the rest of its statement. */
const REACH = 20;

/** The first definition of each name. An import is read as a call of `require`. */
export function definitionsIn(
  tokens: readonly Token[],
  found = new Map<string, Definition>(),
): Map<string, Definition> {
  for (const [at, token] of tokens.entries()) {
    if (token.kind === "group") definitionsIn(token.tokens, found);
    if (token.kind !== "name") continue;
    for (const [name, definition] of definedAt(tokens, at)) if (!found.has(name)) found.set(name, definition);
  }
  return found;
}

/** The code of a file's default export, which for JSON is all of it, and that of each named export. */
export function exportsOf(tokens: readonly Token[]): { whole: Token[]; named: Map<string, Token[]> } {
  let whole = tokens.length === 1 ? [...tokens] : [];
  const named = new Map<string, Token[]>();
  for (const [at, { text }] of tokens.entries()) {
    const [next, name] = [tokens[at + 1], tokens[at + 2]];
    if (text === "export" ? next?.text === "default" : text === "exports" && isMark(next, "="))
      whole = expressionAt(tokens, at + 2);
    else if (text === "export" && name && DECLARES.test(next?.text ?? "")) named.set(name.text, [name]);
    else if (text === "exports" && name && isMark(tokens[at + 3], "="))
      named.set(name.text, expressionAt(tokens, at + 4));
  }
  return { whole, named };
}

function definedAt(tokens: readonly Token[], at: number): [string, Definition][] {
  const keyword = tokens[at]?.text ?? "";
  if (keyword !== "function" && keyword !== "import" && !DECLARES.test(keyword)) return [];
  const [name, ...rest] = tokens.slice(at + 1, at + REACH);
  if (!name) return [];

  if (keyword === "function") {
    const body = rest.filter((each) => inside(each, "{"));
    return [[name.text, functionOf(rest[0], body.slice(0, 1))]];
  }
  if (keyword === "import") {
    const [from, specifier] = rest;
    if (from?.text !== "from" || !specifier) return [];
    return bind(name, [...tokenize("require"), { kind: "group", text: "(", tokens: [specifier] }]);
  }
  const equals = rest.findIndex((each) => isMark(each, "="));
  const code = equals < 0 ? [] : expressionAt(tokens, at + equals + 3);
  const arrow = code.findIndex((each) => isMark(each, "=>"));
  return arrow < 0 ? bind(name, code) : [[name.text, functionOf(code[0], code.slice(arrow + 1))]];
}

/** Binds a name to `code`, or each name of `{ a, b: c }` to that member of it. */
function bind(pattern: Token, code: Token[]): [string, Definition][] {
  const parts = inside(pattern, "{");
  if (!parts) return [[pattern.text, { code }]];
  return split(parts, ",").map((part) => [
    part.at(-1)?.text ?? "",
    { code: [...code, ...tokenize("."), ...part.slice(0, 1)] },
  ]);
}

function functionOf(parameters: Token | undefined, body: Token[]): Definition {
  const written = split(inside(parameters, "(") ?? (parameters ? [parameters] : []), ",");
  const block = inside(body[0], "{");
  return {
    parameters: written.map(([first, next]) =>
      isMark(first, "...") ? `...${next?.text}` : (first?.text ?? ""),
    ),
    code: block ? expressionAt(block, block.findIndex(({ text }) => text === "return") + 1) : body,
  };
}
