import type { FamilyDescriptor } from "../descriptor.js";

export const python: FamilyDescriptor = {
  id: "python",
  languages: [
    {
      name: "Python",
      grammar: "python",
      extensions: ["py", "pyi", "pyw"],
      interpreters: ["python", "pypy", "uv"],
      syntax: async () => (await import("./syntax.js")).pythonSyntax,
    },
  ],
  semantics: async () => (await import("./semantics.js")).pythonSemantics,
  packages: async () => (await import("./own-packages.js")).ownPackages,
  conventions: {
    isConstructor: ({ name }) => name === "__init__" || name === "__new__",
    implicitMethods: /^__\w+__$/,
    isCalledUnnamed: ({ name }) => /^__(?!init__|new__)\w+__$/.test(name),
    isPublicByDefault: true,
    importSource: /\bfrom\s+\S+/g,
  },
  tools: {
    uv: /^uv\.lock$/,
    Poetry: /^poetry\.lock$/,
    pytest: /^(conftest\.py|pytest\.ini)$/,
    tox: /^tox\.ini$/,
  },
};
