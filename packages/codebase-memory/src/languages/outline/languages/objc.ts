import { blank } from "../../blank.js";
import type { SyntaxNode } from "../../../syntax/tree.js";
import type { Definition, Name, Outline, Rule } from "../description.js";
import { childrenOf, define, select } from "../select.js";

/** Apple's macros that expand to nothing, or to attributes. */
const MARKER =
  /\b(?:NS_ASSUME_NONNULL_(?:BEGIN|END)|NS_DESIGNATED_INITIALIZER|NS_UNAVAILABLE|NS_REQUIRES_SUPER)\b/g;
/** A macro that stands where a declaration would. What it expands to cannot be known. */
const LONE_MACRO = /^[A-Z]+_[A-Z_\d]+(?:\(.*\))?;?[ \t]*$(?!\n\s*\{)/gm;
const ENUM_MACRO = /\btypedef\s+NS_(?:CLOSED_|ERROR_)?(?:ENUM|OPTIONS)\s*\([\w ]+,\s*(\w+\s*)\)/g;

const CONDITIONAL = /^[ \t]*#\s*(?:if|el|endif).*/gm;

/** Common C++ syntax is rewritten, so that the Objective-C grammar can read Objective-C++. */
function withoutCpp(source: string): string {
  return source
    .replace(/^[ \t]*using [^;\n]+;/gm, blank)
    .replace(/(?<=::\w{1,80}|_cast)<[^;(){}\n]{1,300}>|(?<=\w)<[\w:]{1,200}>(?=\()/g, blank)
    .replace(/(?<=\w)::(?=\w)/g, "__")
    .replace(/(?<=\b(?:const|auto|const \w{1,80}) )&/g, "*")
    .replace(/\bauto\b/g, "long");
}

function preprocess(source: string): string {
  return withoutCpp(source)
    .replace(CONDITIONAL, blank)
    .replace(MARKER, blank)
    .replace(LONE_MACRO, blank)
    .replace(ENUM_MACRO, (all, name: string) => "enum".padEnd(all.length - name.length - 1) + `${name} `);
}

/** Matches from a method's heading to the first `}` at the start of a line. */
const METHOD_BODY = /^([-+][^{;]{1,1000}\{)([^]*?)(?=^\}|^[-+@]|$(?!\n))/gm;
const CPP = /\w::\w|\bauto\b|\[[&=]?\]\s*\(/;

/** Blanks the methods that are written in C++. Their calls are lost, but an error in one cannot hide later methods. */
function salvage(source: string): string {
  const cleared = source.replace(METHOD_BODY, (all, heading: string, body: string) =>
    CPP.test(body) ? heading + blank(body) : all,
  );
  return cleared === source ? source : preprocess(cleared);
}

/** The name inside `*name`, `name[3]`, `name(int)` or `(^name)(int)`. */
function nameIn(declarator: SyntaxNode | undefined): SyntaxNode | undefined {
  if (!declarator || declarator.type.endsWith("identifier")) return declarator;
  return nameIn(declarator.field("declarator") ?? declarator.children.at(-1));
}

/** A method's name is its whole selector, such as `cartWithItems:owner:`. */
function selectorOf(parts: SyntaxNode[]): Name | undefined {
  const takesArgument = (part: SyntaxNode) => part.next?.text.startsWith(":");
  const labels = parts.filter(takesArgument);
  const [node] = parts;
  return node && labels.length > 0 ? { node, text: labels.map(({ text }) => `${text}:`).join("") } : node;
}

const readMethod: Rule = (node) => ({
  kind: "method",
  name: selectorOf(childrenOf(node, "identifier")),
  body: node.child("compound_statement"),
});

const container =
  (kind: Definition["kind"]): Rule =>
  (node) => ({
    kind: node.has("(") ? "extension" : kind,
    name: node.child("identifier"),
    body:
      node.children.find(({ line }) => line > (node.child("identifier")?.line ?? 0)) ?? node.child("@end"),
  });

const withBody =
  (kind: Definition["kind"]): Rule =>
  (node) =>
    node.field("body") && node.parent?.type !== "type_definition" ? define(kind)(node) : undefined;

export const outline: Outline = {
  definitions: {
    class_interface: container("class"),
    class_implementation: container("class"),
    protocol_declaration: container("interface"),
    method_definition: readMethod,
    method_declaration: readMethod,
    property_declaration: (node) => ({
      kind: "property",
      name: nameIn(select(node, "struct_declaration/struct_declarator")),
    }),
    function_definition: (node) => ({
      kind: "function",
      name: nameIn(node.field("declarator")),
      body: node.field("body"),
    }),
    declaration: (node) =>
      childrenOf(node, "init_declarator").map((each) => ({
        kind: "variable",
        name: nameIn(each),
        body: each.field("value"),
      })),
    type_definition: (node) => ({
      kind: "type",
      name: nameIn(node.field("declarator")),
      body: select(node, "type/body"),
    }),
    struct_specifier: withBody("struct"),
    enum_specifier: withBody("enum"),
    preproc_def: define("constant", "name", "value"),
    preproc_function_def: define("macro", "name", "value"),
  },
  calls: {
    call_expression: "function/field|identifier",
    message_expression: (node) => selectorOf(node.fields("method")),
  },
  strings: ["string_literal", "char_literal"],
  private: /^static\b/,
  preprocess,
  salvage,
  // MATLAB, Octave and Mercury use the same extension.
  isOtherLanguage: (source) =>
    !/^[ \t]*(?:#\s*(?:import|include)|@(?:interface|implementation|import))\b/m.test(source) &&
    /^[ \t]*(?:%|function\b|classdef\b|end\s*$|:- )/m.test(source),
};
