import type { Definition, Outline, Rule } from "../outline/description.js";
import { childrenOf, define, select } from "../outline/select.js";

const value =
  (kind: Definition["kind"]): Rule =>
  (node) => {
    const pattern = select(node, "pattern|name");
    const names = pattern?.type === "identifier" ? [pattern] : childrenOf(pattern, "identifier");
    return names.map((name) => ({ kind, name, body: node.field("value") }));
  };

export const outline: Outline = {
  definitions: {
    class_definition: define("class"),
    object_definition: define("class"),
    package_object: define("namespace"),
    trait_definition: define("interface"),
    enum_definition: define("enum"),
    simple_enum_case: define("constant"),
    full_enum_case: define("class"),
    type_definition: define("type"),
    function_definition: define("function"),
    function_declaration: define("function"),
    given_definition: define("constant"),
    val_definition: value("constant"),
    val_declaration: value("constant"),
    var_definition: value("variable"),
    var_declaration: value("variable"),
  },
  calls: {},
  strings: ["string", "interpolated_string"],
  comments: { comment: true, block_comment: true },
  annotations: { annotation: true },
  blocks: ["block", "lambda_expression", "case_block"],
  private: /\bprivate\b/,
};
