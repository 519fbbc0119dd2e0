import type { LanguageDescriptor } from "../descriptor.js";
import { propertiesOfAccessor } from "./property-names.js";

export const java: LanguageDescriptor = {
  name: "Java",
  grammar: "java",
  extensions: ["java"],
  conventions: {
    spellingsInCode: propertiesOfAccessor,
    positional: { type: /\brecord\b/, syntax: /(?:<[^()]*>)?\(\s*[^)\s]|::new\b/y },
  },
  syntax: async () => (await import("./syntax.js")).javaSyntax,
  sketch: () => import("./sketch.js"),
};
