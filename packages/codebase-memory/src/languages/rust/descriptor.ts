import type { FamilyDescriptor } from "../descriptor.js";
import { words } from "../words.js";

export const rust: FamilyDescriptor = {
  id: "rust",
  languages: [
    {
      name: "Rust",
      grammar: "rust",
      extensions: ["rs"],
      syntax: async () => (await import("./syntax.js")).rustSyntax,
      sketch: () => import("./sketch.js"),
    },
  ],
  semantics: async () => (await import("./semantics.js")).rustSemantics,
  packages: async () => (await import("./crates.js")).ownPackages,
  routing: { modules: "names", library: { Ok: "identity" }, sign: /\.(nest|merge|route)\(/ },
  conventions: {
    inlineTests: /^tests?\./,
    // These come from `derive` and from blanket traits.
    givenMembers: words("clone default fmt eq cmp hash into try_into to_string to_owned"),
    // Serde, SQLx, Diesel and SeaORM write the name in an attribute.
    fieldRenames:
      /\b(?:rename|alias|(?:de)?serialize|column_name)\s*=\s*"([^"]+)"|\bcolumn_name\s*=\s*(\w+)/g,
    implementsElsewhere: true,
    // No method of a trait is marked `pub`.
    inherentMethod: /(^|\] )pub\b/,
    namesDependenciesInline: true,
  },
  tools: { Cargo: /^Cargo\.toml$/ },
};
