import type { FamilyDescriptor } from "../descriptor.js";
import { isFieldArgument } from "./field-arguments.js";

import { isHeaderPath } from "./headers.js";

const syntax = async () => (await import("./syntax.js")).cSyntax;

export const c: FamilyDescriptor = {
  id: "c",
  languages: [
    { name: "C", grammar: "c", extensions: ["c"], syntax, conventions: { linksByName: true } },
    {
      name: "C++",
      grammar: "cpp",
      extensions: ["cpp", "cc", "cxx", "hpp", "hh", "hxx", "inl", "ipp", "tcc"],
      syntax,
    },
    { name: "C/C++ header", grammar: "cpp", extensions: ["h"], syntax },
    {
      name: "CUDA",
      grammar: "cpp",
      extensions: ["cu", "cuh", "hip"],
      syntax: async () => (await import("./syntax.js")).cudaSyntax,
    },
  ],
  semantics: async () => (await import("./semantics.js")).cSemantics,
  conventions: {
    isConstructor: ({ name, qualifiedName }) => qualifiedName.split(".").at(-2) === name,
    implicitMethods: /^(~|operator\W)/,
    isCalledUnnamed: ({ name }) => /^operator\W/.test(name),
    hasOverloads: true,
    isHeader: isHeaderPath,
    reopensNamespaces: true,
    aliasedType:
      /^(?:typedef|using \w+ ?=) ?(?:(?:const|volatile|struct|union|enum|class) )*(?:__\w+ ?\(\(.*?\)\) ?)?(?:\w+::)*(\w+)/,
    isFieldArgument,
    pastingOperator: "##",
    // `{0}` clears the whole value, and so does not depend on its fields.
    positional: { syntax: /\s*(?:\w+\s*(?:\[[^\]]*\]\s*)*(?:=\s*)?|\)\s*)?\{[\s{]*(?![.}[\s{]|0\s*\})/y },
  },
  tools: { CMake: /^CMakeLists\.txt$/, Meson: /^meson\.build$/, Autotools: /^configure\.ac$/ },
};
