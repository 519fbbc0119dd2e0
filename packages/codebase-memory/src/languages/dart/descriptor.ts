import type { FamilyDescriptor } from "../descriptor.js";
import { words } from "../words.js";

export const dart: FamilyDescriptor = {
  id: "dart",
  languages: [
    {
      name: "Dart",
      grammar: "dart",
      extensions: ["dart"],
      syntax: async () => (await import("./syntax.js")).dartSyntax,
    },
  ],
  semantics: async () => (await import("./semantics.js")).dartSemantics,
  conventions: {
    isConstructor: ({ name, qualifiedName }) => qualifiedName === `${name}.${name}`,
    implicitMethods: /^(toString|toJson|hashCode|noSuchMethod)$/,
    isCalledUnnamed: ({ name }) => /^(operator\W|call$)/.test(name),
    givenMembers: words("new toString hashCode runtimeType values name index"),
    fieldRenames: /@JsonKey\s*\([^()]*?\bname:\s*r?["']([\w.-]+)/g,
    hasNominalFields: true,
  },
  tools: { pub: /^pubspec\.yaml$/ },
};
