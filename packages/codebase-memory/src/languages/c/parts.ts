import { words } from "../words.js";
import type { Token } from "./tokens.js";

export const TAGS = words("class struct union enum");
export const BUILTIN_TYPES = words("void bool char short int long float double signed unsigned auto");
export const SPECIFIERS = words(`
  static extern inline virtual explicit constexpr consteval friend typedef using namespace template typename
  mutable register thread_local public protected private static_assert`);
export const QUALIFIERS = words("const volatile restrict noexcept override final");
export const STATEMENTS = words(`
  if else for while do switch return case default goto sizeof new delete throw try catch co_return co_await
  co_yield asm __asm__ static_assert decltype`);

export const MACRO = /^(?:_*[A-Z][A-Z\d_]+|__(?!int|asm|typeof)\w+|_[A-Z]\w+_)$/;
export const NAME = /^[a-z_$\u0080-\uffff]/i;

/** One token, or a name together with the parentheses that follow it. */
export interface Part {
  text: string;
  tokens: Token[];
  /** The parentheses and the tokens between them. */
  group: Token[];
}

export function partAt(tokens: readonly Token[], start: number): Part {
  const text = tokens[start]?.text ?? "";
  const opening = NAME.test(text) ? start + 1 : start;
  let end = opening;
  if (tokens[opening]?.text === "(") {
    for (let depth = 0; end < tokens.length && (end === opening || depth > 0); end++)
      depth += Number(tokens[end]?.text === "(") - Number(tokens[end]?.text === ")");
  }
  return { text, tokens: tokens.slice(start, Math.max(end, start + 1)), group: tokens.slice(opening, end) };
}

export function isKeyword(text: string): boolean {
  return BUILTIN_TYPES.has(text) || SPECIFIERS.has(text) || TAGS.has(text) || QUALIFIERS.has(text);
}

/** Leaves out the parts between the angle brackets of a template. */
export function outsideAngles(parts: readonly Part[]): Part[] {
  let depth = 0;
  return parts.filter(({ text }, position) => {
    const isOperator = parts
      .slice(Math.max(0, position - 2), position)
      .some((part) => part.text === "operator");
    if (text === ">" && depth > 0) depth--;
    const isOutside = depth === 0;
    if (text === "<" && !isOperator) depth++;
    return isOutside;
  });
}
