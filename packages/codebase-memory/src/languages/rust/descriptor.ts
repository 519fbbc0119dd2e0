import type { Conventions, FamilyDescriptor } from "../descriptor.js";
import { words } from "../words.js";

const PLATFORM = /(^|[/_])(unix|posix|linux|macos|darwin|windows|android|ios|\w*bsd|wasi|wasm|wasm32)[/_.]/;

/** Only `#[cfg]` lets one file define a name twice, except that each trait of a type can have a method of that name. */
const areVariants: Conventions["areVariants"] = (one, other) => {
  if (one.path !== other.path) return PLATFORM.test(one.path) && PLATFORM.test(other.path);
  return one.kind !== "method" || (one.signature === other.signature && one.name !== "fmt");
};

/** The methods of the standard traits that operators, loops, `?`, formatting and the end of a scope call. */
const CALLED_BY_SYNTAX =
  /^((add|sub|mul|div|rem|shl|shr|bit(and|or|xor))(_assign)?|neg|not|eq|ne|partial_cmp|(deref|index)(_mut)?|drop|fmt|from|into_iter|next|poll)$/;
/** No method of a trait is marked `pub`. */
const INHERENT = /(^|\] )pub\b/;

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
  testRunner: async () => (await import("./test-runner.js")).findTestRun,
  testSettings: [{ files: /Cargo\.lock/, kind: "lock" }, { files: /Cargo\.toml|build\.rs/ }],
  packages: async () => (await import("./crates.js")).ownPackages,
  routing: { modules: "names", library: { Ok: "identity" }, sign: /\.(nest|merge|route)\(/ },
  conventions: {
    inlineTests: /^tests?\./,
    // These come from `derive` and from blanket traits.
    givenMembers: words("clone default fmt eq cmp hash into try_into to_string to_owned"),
    // Serde, SQLx, Diesel and SeaORM write the name in an attribute.
    fieldRenames:
      /\b(?:rename|alias|(?:de)?serialize|column_name)\s*=\s*"([^"]+)"|\bcolumn_name\s*=\s*(\w+)/g,
    areVariants,
    implementsElsewhere: true,
    inherentMethod: INHERENT,
    isCalledUnnamed: ({ name, qualifiedName, signature }) =>
      CALLED_BY_SYNTAX.test(name) &&
      qualifiedName !== name &&
      /\bfn /.test(signature) &&
      !INHERENT.test(signature),
    namesDependenciesInline: true,
  },
  tools: { Cargo: /^Cargo\.toml$/ },
};
