import type { Outline } from "../description.js";
import { define } from "../select.js";

/** These definitions have no name, so their keyword serves as one. */
const special = define("function", "constructor|fallback|receive|function");

export const outline: Outline = {
  definitions: {
    contract_declaration: define("class"),
    library_declaration: define("namespace"),
    interface_declaration: define("interface"),
    struct_declaration: define("struct"),
    struct_member: define("property"),
    enum_declaration: define("enum"),
    enum_value: (name) => ({ kind: "constant", name }),
    user_defined_type_definition: define("type"),
    event_definition: define("type"),
    error_declaration: define("type"),
    function_definition: (node) => ({
      kind: "function",
      name: node.field("name"),
      body: node.field("body"),
      isPrivate: node.child("visibility")?.text === "private",
    }),
    modifier_definition: define("function"),
    constructor_definition: special,
    fallback_receive_definition: special,
    constant_variable_declaration: define("constant", "name", "value"),
    state_variable_declaration: (node) =>
      define(node.has("constant") ? "constant" : "variable", "name", "value")(node),
  },
  calls: {
    call_expression: "function/member_expression/property|function/identifier",
    modifier_invocation: "identifier",
    emit_statement: "name/member_expression/property|name/identifier",
    revert_statement: "error/member_expression/property|error/identifier",
  },
  strings: ["string"],
  private: /\bprivate\b/,
};
