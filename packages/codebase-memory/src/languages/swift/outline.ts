import { blank } from "../blank.js";
import type { Definition, Outline, Rule } from "../outline/description.js";
import { childrenOf, define, select } from "../outline/select.js";

const TYPES: Record<string, Definition["kind"]> = { struct: "struct", enum: "enum", extension: "extension" };

/** The grammar allows these between statements, but not between a type's members. */
const CONDITIONAL = /^[ \t]*#(?:if|elseif|else|endif)\b.*/gm;
const NEWER_SYNTAX =
  /\bnonisolated\(unsafe\)|\b(?:sending|consuming|borrowing)(?= [A-Z@])|#(?=fileID\b|filePath\b)/g;

const readType: Rule = (node) => ({
  kind: TYPES[node.field("declaration_kind")?.text ?? ""] ?? "class",
  name: node.field("name"),
  body: node.field("body"),
});

const readProperties: Rule = (node) =>
  childrenOf(node, "pattern").map((pattern) => ({
    kind: node.parent?.index === 0 && select(node, "value_binding_pattern/let") ? "constant" : "variable",
    name: pattern.field("bound_identifier"),
    body: select(node, "value|computed_value|willset_didset_block"),
  }));

export const outline: Outline = {
  definitions: {
    class_declaration: readType,
    protocol_declaration: define("interface"),
    typealias_declaration: define("type"),
    associatedtype_declaration: define("type"),
    enum_entry: (node) => node.fields("name").map((name) => ({ kind: "constant", name })),
    function_declaration: define("function"),
    protocol_function_declaration: define("function"),
    macro_declaration: define("macro", "simple_identifier", "definition"),
    init_declaration: define("method"),
    deinit_declaration: define("method", "deinit"),
    subscript_declaration: define("method", "subscript", "computed_property"),
    property_declaration: readProperties,
    protocol_property_declaration: readProperties,
  },
  calls: {},
  strings: ["line_string_literal", "multi_line_string_literal", "raw_string_literal"],
  comments: { comment: true, multiline_comment: true },
  annotations: { attribute: true },
  blocks: ["statements"],
  preprocess: (source) => source.replace(CONDITIONAL, blank).replace(NEWER_SYNTAX, blank),
  private: /\b(file)?private\b(?!\()/,
};
