import { pythonName } from "@amk/core/manifests";
import type { Semantics } from "../description.js";
import { joinPath } from "../paths.js";
import { words } from "../words.js";
import { pythonLinker, unitOf } from "./linker.js";
import { chooseSharers, relatedKey } from "./model-names.js";
import { PRELUDE } from "./prelude.js";
import { STANDARD_LIBRARY } from "./standard-library.js";
import { mayHaveMethod } from "./standard-methods.js";

function packageOf(specifier: string): string | undefined {
  const [head = ""] = specifier.split(".");
  return STANDARD_LIBRARY.has(head) ? undefined : pythonName(head);
}

export const pythonSemantics: Semantics = {
  prelude: { path: "prelude.pyi", text: PRELUDE },
  globals: words(`
    AssertionError AttributeError Exception ImportError IndexError KeyError LookupError NotImplementedError
    OSError RuntimeError StopIteration TypeError ValueError abs all any bin bool bytearray bytes callable chr
    classmethod compile complex delattr dir divmod eval exec float format getattr globals hasattr hash hex id
    input int isinstance issubclass len locals map memoryview object oct open ord pow print property range repr
    round setattr slice staticmethod str sum type vars`),
  unitOf,
  linksByPaths: true,
  linker: pythonLinker,
  dependencies: {
    packageOf,
    // `os.path.join` is the standard library's. Django's `settings.LIMIT`, and a member of any `Model`, are the project's.
    knownDepth: (specifier, start) =>
      Number(start === "module") + Number(specifier === undefined || packageOf(specifier) === undefined),
  },
  extensionName: relatedKey,
  chooseSharers,
  inheritance: "linearized",
  mayHaveMethod,
  constructorName: "__init__",
  wildcardsBindLocally: true,
  wildcardCarries: (name) => !name.startsWith("_"),
  submodule: joinPath,
};
