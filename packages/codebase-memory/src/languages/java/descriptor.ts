import type { LanguageDescriptor } from "../descriptor.js";
import { propertiesOfAccessor } from "./property-names.js";

export const java: LanguageDescriptor = {
  name: "Java",
  grammar: "java",
  extensions: ["java"],
  conventions: { spellingsInCode: propertiesOfAccessor },
  syntax: async () => (await import("./syntax.js")).javaSyntax,
  sketch: () => import("./sketch.js"),
};
