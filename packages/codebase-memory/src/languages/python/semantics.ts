import type { Semantics } from "../description.js";
import { joinPath } from "../paths.js";
import { words } from "../words.js";
import { pythonLinker, unitOf } from "./linker.js";
import { PRELUDE } from "./prelude.js";

export const pythonSemantics: Semantics = {
  prelude: { path: "prelude.pyi", text: PRELUDE },
  globals: words(`
    AssertionError AttributeError Exception ImportError IndexError KeyError LookupError NotImplementedError
    OSError RuntimeError StopIteration TypeError ValueError abs all any bin bool bytearray bytes callable chr
    classmethod compile complex delattr dir divmod eval exec float format getattr globals hasattr hash hex id
    input int isinstance issubclass len locals map memoryview object oct open ord pow print property range repr
    round setattr slice staticmethod str sum type vars`),
  unitOf,
  linker: pythonLinker,
  inheritance: "linearized",
  constructorName: "__init__",
  wildcardsBindLocally: true,
  wildcardCarries: (name) => !name.startsWith("_"),
  submodule: joinPath,
};
