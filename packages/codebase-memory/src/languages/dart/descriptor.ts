import type { FamilyDescriptor } from "../descriptor.js";
import { words } from "../words.js";

/** The usual names of the libraries among which a conditional import chooses, and of their folders. */
const PLATFORM_FILE =
  /(^|[_/])(io|web|html|js|wasm|browser|native|vm|ffi|stub|mobile|desktop|unsupported)(\/[^/]+|(_\w+)?\.dart)$/;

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
  testSettings: [{ files: /pubspec\.yaml/ }],
  conventions: {
    isConstructor: ({ name, qualifiedName }) => qualifiedName === `${name}.${name}`,
    implicitMethods: /^(toString|toJson|hashCode|noSuchMethod)$/,
    isCalledUnnamed: ({ name }) => /^(operator\W|call$)/.test(name),
    givenMembers: words("new toString hashCode runtimeType values name index"),
    fieldRenames: /@JsonKey\s*\([^()]*?\bname:\s*r?["']([\w.-]+)/g,
    overridesValues: true,
    areVariants: (one, other) =>
      one.path !== other.path && [one, other].some(({ path }) => PLATFORM_FILE.test(path)),
    hasNominalFields: true,
  },
  tools: { pub: /^pubspec\.yaml$/ },
};
