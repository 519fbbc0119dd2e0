import type { FamilyDescriptor } from "../descriptor.js";
import { words } from "../words.js";

export const swift: FamilyDescriptor = {
  id: "swift",
  languages: [
    {
      name: "Swift",
      grammar: "swift",
      extensions: ["swift"],
      costlyFromNode: 0,
      syntax: async () => (await import("./syntax.js")).swiftSyntax,
    },
  ],
  semantics: async () => (await import("./semantics.js")).swiftSemantics,
  testSettings: [{ files: /Package\.swift/ }],
  conventions: {
    isConstructor: ({ name }) => name === "init",
    implicitMethods: /^(deinit|hash|encode|body|description)$/,
    isCalledUnnamed: ({ name }) => /^(subscript$|callAsFunction$|[^\p{L}_`])/u.test(name),
    givenMembers: words("init self rawValue allCases hashValue"),
    implementsElsewhere: true,
    extensionHead: /\bextension\s+\[?(?:[\p{L}\d_]+\.)*([\p{L}\d_]+)(?:(?!\bextension\b)[^{])*/dgu,
    overridesValues: true,
    hasOverloads: true,
    parameterTypeComesLast: true,
    hasNominalFields: true,
  },
  tools: { SwiftPM: /^Package\.swift$/ },
};
