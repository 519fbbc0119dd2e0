import type { Semantics } from "../description.js";
import { words } from "../words.js";
import { javascriptLinker } from "./linker.js";
import { packageOf } from "./packages.js";
import { PRELUDE } from "./prelude.js";

export const javascriptSemantics: Semantics = {
  prelude: { path: "prelude.d.ts", text: PRELUDE },
  globals: words(`
    AbortController ArrayBuffer BigInt Boolean Buffer DataView Date Error Function Intl JSON Math Number Proxy
    RangeError Reflect RegExp Request Response String Symbol TextDecoder TextEncoder TypeError URL
    URLSearchParams Uint8Array clearInterval clearTimeout console crypto decodeURIComponent document
    encodeURIComponent fetch isFinite isNaN localStorage navigator parseFloat parseInt performance process
    queueMicrotask require setImmediate setInterval setTimeout undefined`),
  unitOf: (path) => path,
  linksByPaths: true,
  linker: (project, _units, _sharers, settings = []) => javascriptLinker(project, settings),
  dependencies: {
    packageOf,
    // `React.useState` is two steps from its module, by way of the default export. `process.env.PORT` is not the language's.
    knownDepth: (specifier, start) => (specifier !== undefined && start === "module" ? 2 : 1),
  },
  inheritance: "nearest-first",
  constructorName: "constructor",
  prototypeMember: "prototype",
  tupleClass: "Array",
  hasGlobalDeclarations: true,
  spreadsUnions: true,
  infersFromResults: true,
  hasIndexSignatures: true,
  wildcardCarries: (name) => name !== "default",
};
