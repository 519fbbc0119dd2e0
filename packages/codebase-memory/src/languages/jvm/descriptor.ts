import type { FamilyDescriptor } from "../descriptor.js";
import { words } from "../words.js";

/** The family of the languages that run on the JVM. The catalogue lists them. */
export const jvm: Omit<FamilyDescriptor, "languages"> = {
  id: "jvm",
  semantics: async () => (await import("./semantics.js")).jvmSemantics,
  routing: { modules: "names", library: { "String.format": "sprintf" } },
  testRunner: async () => (await import("./test-runner.js")).findTestRun,
  testSettings: [
    { files: /pom\.xml|(build|settings)\.gradle(\.kts)?|gradle\/libs\.versions\.toml/ },
    { files: /src\/(main|test)\/resources\/application[\w-]*\.(properties|ya?ml)/ },
  ],
  conventions: {
    isConstructor: ({ name }) => name === "constructor",
    implicitMethods:
      /^(toString|valueOf|equals|hashCode|finalize|read(Object|ObjectNoData|Resolve)|write(Object|Replace))$/,
    protocolMethods: /^(close|iterator|hasNext|next|compareTo)$/,
    givenMembers: words("class new constructor toString hashCode equals getClass clone copy"),
    fieldRenames:
      /@(?:\w+:)?(?:[\w.]+\.)?(?:Json(?:Property|Alias|bProperty)?|SerializedName|SerialName|Column(?:Info)?|JoinColumn|Field|TableField|BsonProperty|Xml(?:Element|Attribute))\s*\(\s*(?:[^()]*?\b(?:name|value)\s*=\s*)?[{[]?\s*"(?:\\"|`)?([\w.-]+)/g,
    hasOverloads: true,
    importsPackages: true,
  },
  tools: { Maven: /^pom\.xml$/, Gradle: /^build\.gradle/ },
};
