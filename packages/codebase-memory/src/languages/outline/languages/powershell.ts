import { blank } from "../../blank.js";
import type { Outline, Rule } from "../description.js";
import { bare, define, select } from "../select.js";

/** `function global:Get-Thing` is called as `Get-Thing`. */
const readFunction: Rule = (node) => {
  const name = node.child("function_name");
  const body = node.child("{");
  const help = body?.next;
  return {
    kind: "function",
    name: name && { node: name, text: name.text.replace(/^\w+:/, "") },
    // Parameters are usually declared at the top of the body.
    body: select(node, "script_block/param_block") ? select(node, "script_block/script_block_body") : body,
    documentation: help?.isComment ? help : undefined,
  };
};

export const outline: Outline = {
  definitions: {
    function_statement: readFunction,
    class_statement: define("class", "simple_name", "{"),
    class_method_definition: define("method", "simple_name", "{"),
    class_property_definition: (node) => ({
      kind: "property",
      name: bare(node.child("variable")),
      body: node.child("="),
    }),
    enum_statement: define("enum", "simple_name", "{"),
    enum_member: define("constant", "simple_name"),
  },
  calls: { command: "command_name", invokation_expression: "member_name" },
  strings: ["string_literal", "expandable_string_literal", "expandable_here_string_literal"],
  layout: { command_argument_sep: ({ text }) => ({ text: text.trim() }) },
  // The grammar cannot read `using`, or a list of bare words as an argument.
  preprocess: (source) =>
    source
      .replace(/^using .*/gim, blank)
      .replace(/^Export-ModuleMember .*/gim, (line) => line.replaceAll(",", " ")),
  private: /\bhidden\b/i,
};
