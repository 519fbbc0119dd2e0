import type { OutlinedFamily } from "./catalog.js";
import type { Outline } from "./description.js";
import { bash } from "./languages/bash.js";
import { clojure } from "./languages/clojure.js";
import { dart } from "./languages/dart.js";
import { elixir } from "./languages/elixir.js";
import { erlang } from "./languages/erlang.js";
import { graphql } from "./languages/graphql.js";
import { groovy } from "./languages/groovy.js";
import { haskell } from "./languages/haskell.js";
import { hcl } from "./languages/hcl.js";
import { julia } from "./languages/julia.js";
import { lua } from "./languages/lua.js";
import { objc } from "./languages/objc.js";
import { ocaml } from "./languages/ocaml.js";
import { perl } from "./languages/perl.js";
import { powershell } from "./languages/powershell.js";
import { proto } from "./languages/proto.js";
import { r } from "./languages/r.js";
import { scala } from "./languages/scala.js";
import { solidity } from "./languages/solidity.js";
import { sql } from "./languages/sql.js";
import { swift } from "./languages/swift.js";
import { zig } from "./languages/zig.js";

export const OUTLINES: Record<OutlinedFamily, Outline> = {
  bash,
  clojure,
  dart,
  elixir,
  erlang,
  graphql,
  groovy,
  haskell,
  hcl,
  julia,
  lua,
  objc,
  ocaml,
  perl,
  powershell,
  proto,
  r,
  scala,
  solidity,
  sql,
  swift,
  zig,
};
