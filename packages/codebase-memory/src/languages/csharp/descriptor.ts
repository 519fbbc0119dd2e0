import type { FamilyDescriptor } from "../descriptor.js";
import { words } from "../words.js";

export const csharp: FamilyDescriptor = {
  id: "csharp",
  languages: [
    {
      name: "C#",
      grammar: "c_sharp",
      extensions: ["cs"],
      syntax: async () => (await import("./syntax.js")).csharpSyntax,
      sketch: () => import("./sketch.js"),
    },
  ],
  semantics: async () => (await import("./semantics.js")).csharpSemantics,
  routing: { modules: "names", hasExtensionMethods: true },
  conventions: {
    isConstructor: ({ name }) => name === "constructor",
    implicitMethods: /^(\[.+\]$|~|operator\W)/,
    isCalledUnnamed: ({ name }) => /^operator\W/.test(name),
    entryPoints: /^Main$/,
    givenMembers: words("constructor ToString GetHashCode Equals GetType"),
    fieldRenames:
      /\b(?:JsonProperty(?:Name)?|DataMember|EnumMember|JsonStringEnumMemberName|Column|BsonElement|Xml(?:Element|Attribute)|YamlMember|ConfigurationKeyName)(?:Attribute)?\s*\(\s*(?:[^()]*?\b(?:\w*[nN]ame|Value|Alias)\s*[=:]\s*)?"([^"]+)"/g,
    hasOverloads: true,
  },
};
