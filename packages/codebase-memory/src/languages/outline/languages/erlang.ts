import type { Outline } from "../description.js";
import { define, select } from "../select.js";

export const outline: Outline = {
  definitions: {
    fun_decl: define("function", "clause/name", "clause/body"),
    callback: define("function", "fun"),
    record_decl: define("struct", "name", "{"),
    type_alias: define("type", "name/name"),
    opaque: define("type", "name/name"),
    pp_define: (node) =>
      define(select(node, "lhs/args") ? "macro" : "constant", "lhs/name", "replacement")(node),
  },
  calls: { call: "atom", macro_call_expr: "name", internal_fun: "fun", external_fun: "fun" },
  strings: [],
  comments: { comment: true, wild_attribute: ({ text }) => /^-(module)?doc\b/.test(text) },
  annotations: { spec: true },
  hasClauses: true,
};
