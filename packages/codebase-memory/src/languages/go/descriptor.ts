import type { FamilyDescriptor } from "../descriptor.js";

export const go: FamilyDescriptor = {
  id: "go",
  languages: [
    {
      name: "Go",
      grammar: "go",
      extensions: ["go"],
      syntax: async () => (await import("./syntax.js")).goSyntax,
    },
  ],
  semantics: async () => (await import("./semantics.js")).goSemantics,
  conventions: {
    entryPoints: /^init$/,
    hasStructuralInterfaces: true,
    implementsElsewhere: true,
    hasPlatformVariants: true,
    importsFolders: true,
  },
  tools: { "Go modules": /^go\.mod$/ },
};
