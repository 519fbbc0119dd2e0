import type { Outline } from "../description.js";
import { childrenOf, define, under } from "../select.js";

/** Matches a pattern such as `@(a|b)`, which the grammar accepts in only some places. */
const EXTENDED_GLOB = /[@!?+*]\([^()\s"']{1,300}\)/g;

export const outline: Outline = {
  definitions: {
    function_definition: define("function"),
    declaration_command: under(["program"], (node) =>
      childrenOf(node, "variable_assignment").map((assignment) => ({
        kind: /^(readonly|\w+ -\w*r)/.test(node.text) ? "constant" : "variable",
        name: assignment.field("name"),
        body: assignment.field("value"),
      })),
    ),
    // A script's settings are written in capitals. Its other variables are temporary, so they are no symbols.
    variable_assignment: under(["program"], (node) =>
      /^[A-Z][A-Z\d_]*=/.test(node.text) ? define("variable", "name", "value")(node) : undefined,
    ),
  },
  calls: { command: "name/word" },
  strings: ["string", "heredoc_body"],
  preprocess: (source) => source.replace(EXTENDED_GLOB, (glob) => "_".repeat(glob.length)),
};
