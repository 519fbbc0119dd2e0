// The part of the catalogue that lists the outlined languages. Each is a family of its own, named for its grammar.
import type { LanguageDescriptor } from "../descriptor.js";
import type { Outline } from "./description.js";
import { PRISMA } from "./languages/prisma-conventions.js";

function outlined(
  name: string,
  grammar: string,
  extensions: LanguageDescriptor["extensions"],
  load: () => Promise<{ outline: Outline }>,
  rest: Partial<LanguageDescriptor> = {},
) {
  const syntax = async () => (await import("./syntax.js")).outlineSyntax((await load()).outline);
  return { id: grammar, load, languages: [{ name, grammar, extensions, syntax, ...rest }] };
}

const COSTLY = { costlyFromNode: 0 };

const OBJECTIVE_C_HEADER = {
  extensions: ["h"],
  // A header that tests for `__OBJC__` is also used from C.
  matches: (opening: string) => /^@(?:interface|protocol) /m.test(opening) && !opening.includes("__OBJC__"),
};

export const OUTLINED = [
  outlined("Bash", "bash", ["sh", "bash"], () => import("./languages/bash.js"), {
    interpreters: ["sh", "bash", "dash", "ksh"],
    ...COSTLY,
  }),
  outlined("Clojure", "clojure", ["clj", "cljs", "cljc"], () => import("./languages/clojure.js")),
  outlined("Elixir", "elixir", ["ex", "exs"], () => import("./languages/elixir.js"), COSTLY),
  outlined("Erlang", "erlang", ["erl", "hrl"], () => import("./languages/erlang.js")),
  outlined("GraphQL", "graphql", ["graphql", "graphqls", "gql"], () => import("./languages/graphql.js")),
  outlined("Groovy", "groovy", ["groovy", "gradle"], () => import("./languages/groovy.js"), COSTLY),
  outlined("Haskell", "haskell", ["hs"], () => import("./languages/haskell.js")),
  outlined("Julia", "julia", ["jl"], () => import("./languages/julia.js"), COSTLY),
  outlined("Lua", "lua", ["lua"], () => import("./languages/lua.js"), { interpreters: ["lua", "luajit"] }),
  outlined("Objective-C", "objc", ["m", "mm"], () => import("./languages/objc.js"), {
    claims: OBJECTIVE_C_HEADER,
    ...COSTLY,
  }),
  outlined("OCaml", "ocaml", ["ml", "mli"], () => import("./languages/ocaml.js"), COSTLY),
  outlined("Perl", "perl", ["pl", "pm", "t"], () => import("./languages/perl.js"), {
    interpreters: ["perl"],
    ...COSTLY,
  }),
  outlined("PowerShell", "powershell", ["ps1", "psm1"], () => import("./languages/powershell.js"), {
    interpreters: ["pwsh"],
    ...COSTLY,
  }),
  outlined("Prisma", "prisma", ["prisma"], () => import("./languages/prisma.js"), {
    hasOwnParser: true,
    conventions: PRISMA,
  }),
  outlined("Protocol Buffers", "proto", ["proto"], () => import("./languages/proto.js")),
  outlined("R", "r", ["r"], () => import("./languages/r.js"), { interpreters: ["Rscript"] }),
  outlined("Solidity", "solidity", ["sol"], () => import("./languages/solidity.js"), {
    conventions: { isConstructor: ({ name }) => name === "constructor" },
  }),
  outlined("SQL", "sql", ["sql"], () => import("./languages/sql/outline.js"), { hasOwnParser: true }),
  outlined("Terraform", "hcl", ["tf"], () => import("./languages/hcl.js")),
  outlined("Zig", "zig", ["zig"], () => import("./languages/zig.js")),
];
