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
    {
      name: "Razor",
      grammar: "c_sharp",
      extensions: ["razor", "cshtml"],
      syntax: async () => (await import("./razor.js")).razorSyntax,
    },
  ],
  semantics: async () => (await import("./semantics.js")).csharpSemantics,
  testRunner: async () => (await import("./test-runner.js")).findTestRun,
  testSettings: [{ files: /[^/]+\.csproj|Directory\.\w+\.props|global\.json/ }],
  routing: { modules: "names", hasExtensionMethods: true },
  conventions: {
    isConstructor: ({ name }) => name === "constructor",
    implicitMethods: /^(\[.+\]$|~|operator\W)/,
    isCalledUnnamed: ({ name }) =>
      /^(operator\W|op_|this\[|(Deconstruct|Get(Async)?Enumerator|GetAwaiter|Dispose(Async)?|Finalize)$)/.test(
        name,
      ),
    superReceiver: /\bbase\.$/,
    protocolMethods: /^(Add|MoveNext(Async)?)$/,
    destructuring: { type: /\brecord\b/, syntax: /\b(var|is|case)\s*(\w+\s*)?\(|,[\w\s?]+\)\s*=[^=>]/ },
    positional: { type: /\brecord\b[^(]*\(/, syntax: /(?:<[^()]*>)?(?: \w+ = new)?\(\s*(?!\w+\s*:|[)\s])/y },
    entryPoints: /^Main$/,
    givenMembers: words("constructor ToString GetHashCode Equals GetType"),
    fieldRenames:
      /\b(?:JsonProperty(?:Name)?|DataMember|EnumMember|JsonStringEnumMemberName|Column|BsonElement|Xml(?:Element|Attribute)|YamlMember|ConfigurationKeyName)(?:Attribute)?\s*\(\s*(?:[^()]*?\b(?:\w*[nN]ame|Value|Alias)\s*[=:]\s*)?"([^"]+)"/g,
    // A project file can import an extension's namespace, and the call then looks like one of a dependency's method.
    spellingsInCode: ({ name, signature = "" }) =>
      /\(\s*this /.test(signature) ? [{ spelling: name, role: "call" }] : [],
    hasOverloads: true,
  },
};
