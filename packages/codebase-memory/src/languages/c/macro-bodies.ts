// The grammar leaves a macro's replacement as text, so its names are read from its tokens.
import type { FactsBuilder } from "../../facts/builder.js";
import { UNKNOWN, free, member } from "../../facts/terms.js";
import type { SyntaxNode } from "../../syntax/tree.js";
import { words } from "../words.js";
import { tokenize } from "./tokens.js";

const OPERATORS = words(
  "if for while switch return sizeof alignof typeof defined decltype __attribute__ __declspec void int char",
);
const ASSIGNS = /^\s*(([-+*/%^&|]|<<|>>)?=(?!=)|\+\+|--)/;

/** A plain name is looked up at the top level. A member's owner is not known until the macro is used. */
export function readReplacement(
  body: SyntaxNode,
  parameters: SyntaxNode | undefined,
  build: FactsBuilder,
): void {
  const own = parameters?.children.map(({ text }) => text) ?? [];
  const code = body.text.replaceAll("#", "@");
  const tokens = tokenize(code).filter(({ text }) => text !== "\\");
  for (const [position, { text, start }] of tokens.entries()) {
    if (!/^[a-z_]/i.test(text) || OPERATORS.has(text)) continue;
    const [before = "", after = ""] = [tokens[position - 1]?.text, tokens[position + 1]?.text];
    const [at, end] = [body.start + start, start + text.length];
    const isMember = before === "." || before === "->";

    if (own.includes(text)) build.locals.push(at);
    else if (before !== "::" && before !== "@" && after !== "@") {
      const role = after === "(" ? "call" : ASSIGNS.test(code.slice(end, end + 20)) ? "write" : "read";
      const isDeclared = /^\w/.test(before) && !/^(return|else|do|case)$/.test(before);
      if (isMember) build.useAt(role, member(UNKNOWN, text), at);
      else if (/^(struct|union|enum)$/.test(before)) build.useAt("type", free(text), at);
      else if (!isDeclared) build.useAt(role, free(text), at);
    }
  }
}
