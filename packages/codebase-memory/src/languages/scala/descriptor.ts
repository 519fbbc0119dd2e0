import type { FamilyDescriptor } from "../descriptor.js";
import { words } from "../words.js";

export const scala: FamilyDescriptor = {
  id: "scala",
  languages: [
    {
      name: "Scala",
      grammar: "scala",
      extensions: ["scala", "sc"],
      syntax: async () => (await import("./syntax.js")).scalaSyntax,
    },
  ],
  semantics: async () => (await import("./semantics.js")).scalaSemantics,
  testSettings: [{ files: /build\.sbt/ }],
  conventions: {
    isConstructor: ({ name }) => name === "this",
    implicitMethods: /^(toString|equals|hashCode)$/,
    isCalledUnnamed: ({ name, signature }) =>
      /^(apply|unapply(Seq)?|update|map|flatMap|withFilter|foreach)$|[^\p{L}\d_`$]/u.test(name) ||
      /^(\w+(\[\w+\])? )*(implicit|given) /.test(signature),
    givenMembers: words("apply unapply copy toString hashCode equals values valueOf ordinal"),
    destructuring: { type: /\bcase\b/, syntax: /\b(case|val)\s+(\w+\s*@\s*)?[\w.]+\(|\w\([^()]*\)\s*<-/ },
    positional: { type: /\bcase\b/, syntax: /(?:\[[^()]*\])?\(\s*(?!\w+\s*=[^=>]|[)\s])/y },
    overridesValues: true,
    hasUnownedMethods: true,
    hasOverloads: true,
    parameterTypeComesLast: true,
    hasNominalFields: true,
    importsPackages: true,
  },
  tools: { sbt: /^build\.sbt$/, Mill: /^build\.mill/ },
};
