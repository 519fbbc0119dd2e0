// The outlined languages, by grammar. Each is a family of its own.
export const OUTLINED = [
  { name: "Bash", grammar: "bash", extensions: ["sh", "bash"] },
  { name: "Clojure", grammar: "clojure", extensions: ["clj", "cljs", "cljc"] },
  { name: "Dart", grammar: "dart", extensions: ["dart"] },
  { name: "Elixir", grammar: "elixir", extensions: ["ex", "exs"] },
  { name: "Erlang", grammar: "erlang", extensions: ["erl", "hrl"] },
  { name: "GraphQL", grammar: "graphql", extensions: ["graphql", "graphqls", "gql"] },
  { name: "Groovy", grammar: "groovy", extensions: ["groovy", "gradle"] },
  { name: "Haskell", grammar: "haskell", extensions: ["hs"] },
  { name: "Julia", grammar: "julia", extensions: ["jl"] },
  { name: "Lua", grammar: "lua", extensions: ["lua"] },
  { name: "Objective-C", grammar: "objc", extensions: ["m", "mm"] },
  { name: "OCaml", grammar: "ocaml", extensions: ["ml", "mli"] },
  { name: "Perl", grammar: "perl", extensions: ["pl", "pm", "t"] },
  { name: "PowerShell", grammar: "powershell", extensions: ["ps1", "psm1"] },
  { name: "Protocol Buffers", grammar: "proto", extensions: ["proto"] },
  { name: "R", grammar: "r", extensions: ["r"] },
  { name: "Scala", grammar: "scala", extensions: ["scala", "sc"] },
  { name: "Solidity", grammar: "solidity", extensions: ["sol"] },
  { name: "SQL", grammar: "sql", hasOwnParser: true, extensions: ["sql"] },
  { name: "Swift", grammar: "swift", extensions: ["swift"] },
  { name: "Terraform", grammar: "hcl", extensions: ["tf"] },
  { name: "Zig", grammar: "zig", extensions: ["zig"] },
] as const;

export type OutlinedFamily = (typeof OUTLINED)[number]["grammar"];

export function isOutlined(family: string): family is OutlinedFamily {
  return OUTLINED.some(({ grammar }) => grammar === family);
}
