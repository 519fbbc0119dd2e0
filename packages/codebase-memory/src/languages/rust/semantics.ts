import type { Semantics } from "../description.js";
import { words } from "../words.js";
import { rustLinker } from "./linker.js";
import { implName } from "./naming.js";
import { PRELUDE } from "./prelude.js";

export const rustSemantics: Semantics = {
  prelude: { path: "prelude.rs", text: PRELUDE },
  globals: words(`
    Clone Copy Default Drop Eq Err Extend From FromIterator None Ord PartialEq PartialOrd ToOwned ToString TryFrom
    align_of drop size_of size_of_val`),
  unitOf: (path) => path,
  linker: rustLinker,
  inheritance: "nearest-first",
  wildcardsBindLocally: true,
  wildcardCarries: () => true,
  nameOfKey: (key) => key.replace(/::$/, ""),
  extensionName: implName,
  fallibleCalls: {
    names: /^(get(mut|one)?|downcast(ref|mut)?|parse|json|from(str|slice|value|reader)|(try)?deserialize)$/,
    wrapper: "Result",
  },
  callingTypeConverts: true,
};
