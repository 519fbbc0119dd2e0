import { blank } from "../../blank.js";
import type { Outline, Rule } from "../description.js";
import { bare, define, select, under } from "../select.js";

const DECLARATIONS = ["declarations", "class_declarations", "instance_declarations", "local_binds"];

/** A signature and the equations below it are clauses of one function. */
const readClause: Rule = (node) => ({
  kind: "function",
  name: bare(select(node, "name|infix/operator")),
  body: node.field("match"),
});

export const outline: Outline = {
  definitions: {
    signature: under(DECLARATIONS, readClause),
    function: under(DECLARATIONS, readClause),
    bind: under(DECLARATIONS.slice(0, -1), readClause),
    foreign_import: define("function", "signature/name"),
    data_type: define("type", "name", "constructors"),
    newtype: define("type"),
    type_synomym: define("type"),
    type_family: define("type", "name", "closed_family"),
    data_family: define("type"),
    data_constructor: define("constant", "constructor/name"),
    gadt_constructor: define("constant"),
    class: define("interface", "name", "where"),
    instance: (node) => {
      const type = node.field("patterns");
      const text = type && /\p{Lu}[\w']*/u.exec(type.text)?.[0];
      return { kind: "extension", name: type && text ? { node: type, text } : node.field("name") };
    },
  },
  // With `$`, `.` and partial application, any mention of a function may be a call.
  calls: {
    variable: (node) =>
      /^(function|\w+_operand|expression|argument|id)$/.test(node.role) ? node : undefined,
  },
  strings: ["string", "quasiquote"],
  comments: { comment: true, haddock: true },
  // The grammar fails on tabs, and on preprocessor lines inside a declaration.
  preprocess: (source) => source.replace(/\t|^#\s*(?:if|el|endif|include|define).*/gm, blank),
  hasClauses: true,
};
