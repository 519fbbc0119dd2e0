// Macros such as `API`, `GUARDED_BY(lock)` and `BEGIN_DECLS` are not valid code until they are expanded, and their
// definitions are in other files. They are recognised by their capitals and their position, and replaced by spaces.
import { Head } from "./head.js";
import {
  MACRO,
  NAME,
  QUALIFIERS,
  STATEMENTS,
  TAGS,
  isKeyword,
  outsideAngles,
  partAt,
  type Part,
} from "./parts.js";
import type { SourceEditor, Token } from "./tokens.js";

export function blankAnnotations(tokens: readonly Token[], editor: SourceEditor): void {
  const classes = new Set<string>();
  const enclosing: ("namespace" | "class" | "code")[] = [];
  let head: Part[] = [];

  for (let at = 0; at < tokens.length;) {
    const context = enclosing.at(-1) ?? "namespace";
    const part = partAt(tokens, at);
    at += part.tokens.length;
    const { text } = part;
    if (MACRO.test(text)) unbraceArguments(part, editor);
    if (context === "code" || (head.length === 0 && MACRO.test(text) && !classes.has(text)))
      untypeArguments(part, editor);
    const isLabel =
      text === ":" &&
      /^(public|protected|private|signals|slots|Q_SLOTS|Q_SIGNALS)$/.test(head.at(-1)?.text ?? "");

    if (text !== ";" && text !== "{" && text !== "}" && !isLabel) {
      if (context === "code" && head.length === 0 && lacksSemicolon(part, tokens[at])) {
        editor.endStatement(part.tokens);
      } else head.push(part);
      continue;
    }
    const kept = context === "code" ? head : new Head(head, text, classes, editor).tidy(context === "class");
    if (text === "{") enclosing.push(blockOpenedBy(kept, context));
    if (text === "}") enclosing.pop();
    head = [];
  }
  new Head(head, "}", classes, editor).tidy(false);
}

/**
 * A macro may take a type, as in `va_arg(list, struct node *)`. Only its name is kept, which parses as an expression.
 */
function untypeArguments({ tokens }: Part, editor: SourceEditor): void {
  const isCall: boolean[] = [];
  for (const [position, token] of tokens.entries()) {
    const before = tokens[position - 1]?.text ?? "";
    if (token.text === "(") isCall.push(NAME.test(before) && !STATEMENTS.has(before) && !isKeyword(before));
    else if (token.text === ")") isCall.pop();
    else if (token.text === "{") return;
    if (!isCall.at(-1)) continue;

    const following = tokens.slice(position + 1, position + 4).find(({ text }) => text !== "*")?.text ?? "";
    const isPrefix = /^(struct|union|enum|const|unsigned)$/.test(token.text) && NAME.test(following);
    if (isPrefix || (token.text === "*" && /^[,)]$/.test(following))) editor.blank([token]);
  }
}

/** A macro may take a list in braces. The grammar of C rejects that in a call, so the braces are removed. */
function unbraceArguments({ group }: Part, editor: SourceEditor): void {
  const inside = group.slice(1, -1);
  const isList = inside.every(({ text }, position) => {
    const before = inside[position - 1]?.text ?? ",";
    return text === "{" ? before === "," : text === "}" ? !/^[{,]$/.test(before) : !/^[;(.]$/.test(text);
  });
  if (isList) editor.blank(inside.filter(({ text }) => text === "{" || text === "}"));
}

/** Whether a macro is used as a statement with no semicolon, as in `for_each(item, list) {`. */
function lacksSemicolon({ text, group }: Part, next: Token | undefined): boolean {
  if (!next || !NAME.test(text) || STATEMENTS.has(text)) return false;
  if (group.length > 0) return next.text === "{" || (NAME.test(next.text) && !QUALIFIERS.has(next.text));
  return MACRO.test(text) && STATEMENTS.has(next.text);
}

function blockOpenedBy(parts: readonly Part[], context: string): "namespace" | "class" | "code" {
  const head = outsideAngles(parts);
  const has = (text: string) => head.some((part) => part.text === text);
  const hasParameters = head.some(({ text, group }) => group.length > 0 && text !== "alignas");
  if (hasParameters || has("enum") || head.at(-1)?.text === "=") return "code";
  if (head.some(({ text }) => TAGS.has(text))) return "class";
  return context !== "code" && (has("namespace") || has("extern")) ? "namespace" : "code";
}
