import type { LanguageDescriptor } from "../descriptor.js";

export const java: LanguageDescriptor = {
  name: "Java",
  grammar: "java",
  extensions: ["java"],
  syntax: async () => (await import("./syntax.js")).javaSyntax,
  sketch: () => import("./sketch.js"),
};
