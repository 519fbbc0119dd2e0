import { blank } from "../../blank.js";
import type { SyntaxNode } from "../../../syntax/tree.js";
import type { Definition, Outline, Rule } from "../description.js";
import { bare, define } from "../select.js";

const calleeOf = (call: SyntaxNode) => {
  const callee = call.field("function");
  return callee?.type === "dotted_identifier" ? callee.children.at(-1) : callee;
};

const TYPE_NAME = /\b(?:class|enum)\s+(\w+)/g;
const CONSTRUCTOR = /(private|protected|public|\s\s) ([A-Z]\w*)(?=\((?:[^(){}]|\([^(){}]*\))*\)\s*\{)/g;

/** The grammar cannot read traits, constructors, `implements` or `throws`. A constructor is rewritten as a method. */
function preprocess(source: string): string {
  const types = new Set(Array.from(source.matchAll(TYPE_NAME), ([, name]) => name));
  return source
    .replace(/\b(?:implements|throws) [A-Z][\w.,<>?\s]{0,300}?(?=\s*\{|\n\s*\n)/g, blank)
    .replace(/\btrait(?= [A-Z])/g, "class")
    .replace(/\benum \w+\s*\{[\w\s,]*/g, (constants) => constants.replaceAll(",", ";"))
    .replace(CONSTRUCTOR, (all, before: string, name: string) =>
      types.has(name) ? `${"Of".padEnd(before.length)} ${name.toLowerCase()}` : all,
    );
}

/** The grammar has no enums, and reads one as two words and a closure. */
function readEnum(keyword: SyntaxNode): Definition | undefined {
  const name = keyword.text === "enum" ? keyword.next : undefined;
  const body = name?.next;
  return name && body?.type === "closure"
    ? { kind: "enum", name, body, extent: [keyword, name, body] }
    : undefined;
}

const readFunction: Rule = (node) => ({
  kind: "function",
  name: bare(node.field("function")),
  body: node.field("body"),
});

export const outline: Outline = {
  definitions: {
    class_definition: (node) => define(node.has("interface") ? "interface" : "class")(node),
    identifier: readEnum,
    function_definition: readFunction,
    function_declaration: readFunction,
    declaration: (node) =>
      define(/^[\w ]*\bstatic final\b/.test(node.text) ? "constant" : "variable", "name", "value")(node),
  },
  calls: { function_call: calleeOf, juxt_function_call: calleeOf },
  strings: ["string"],
  comments: { comment: true, groovy_doc: true },
  annotations: { annotation: true },
  blocks: ["argument_list"],
  preprocess,
  private: /\bprivate\b/,
};
