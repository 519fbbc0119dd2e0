import type { LanguageDescriptor } from "../descriptor.js";
import { accessorsOfProperty } from "./accessor-names.js";

export const kotlin: LanguageDescriptor = {
  name: "Kotlin",
  grammar: "kotlin",
  extensions: ["kt", "kts"],
  costlyFromNode: 23,
  conventions: {
    parameterTypeComesLast: true,
    spellingsInCode: accessorsOfProperty,
    destructuring: {
      type: /\bdata class\b/,
      syntax: /\b(va[lr]|for\s*\()\s*\(|[{,]\s*\([^()]*\)\s*(,[^(){}]*)?->/,
    },
    positional: { type: /\bva[lr] /, syntax: /(?:<[^()]*>)?\(\s*(?!\w+\s*=[^=]|[)\s])/y },
    isCalledUnnamed: ({ signature }) => /\boperator fun\b/.test(signature),
  },
  syntax: async () => (await import("./syntax.js")).kotlinSyntax,
  sketch: () => import("./sketch.js"),
};
