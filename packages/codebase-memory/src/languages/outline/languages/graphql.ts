import type { Definition, Outline, Rule } from "../description.js";
import { define, select, under } from "../select.js";

function described(kind: Definition["kind"], body = "fields_definition", name = "name"): Rule {
  return (node) => ({
    kind,
    name: select(node, name),
    body: select(node, body),
    documentation: node.child("description"),
  });
}

export const outline: Outline = {
  definitions: {
    object_type_definition: described("class"),
    interface_type_definition: described("interface"),
    input_object_type_definition: described("struct", "input_fields_definition"),
    enum_type_definition: described("enum", "enum_values_definition"),
    union_type_definition: described("type"),
    scalar_type_definition: described("type"),
    directive_definition: described("function"),
    object_type_extension: define("extension"),
    interface_type_extension: define("extension"),
    input_object_type_extension: define("extension"),
    enum_type_extension: define("extension"),
    field_definition: (node) => described(node.has("arguments_definition") ? "method" : "property")(node),
    input_value_definition: under(["input_fields_definition"], described("property")),
    enum_value_definition: described("constant", "directives", "enum_value"),
    operation_definition: described("function", "selection_set"),
    fragment_definition: described("function", "selection_set", "fragment_name"),
  },
  calls: { field: "name", fragment_spread: "fragment_name", directive: "name" },
  strings: ["string_value"],
  comments: { comment: true, description: true },
};
