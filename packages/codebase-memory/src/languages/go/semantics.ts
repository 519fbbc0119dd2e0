import type { Semantics } from "../description.js";
import { folderOf } from "../paths.js";
import { words } from "../words.js";
import { goLinker } from "./linker.js";

/** `range` over a channel gives the element as its first value, so a channel's key is its element. */
const PRELUDE = `package builtin
type _slice_[T any] struct { _element_ T }
type _map_[K, V any] struct { _key_ K; _element_ V }
type _channel_[T any] struct { _key_, _element_ T }
`;

export const goSemantics: Semantics = {
  prelude: { path: "prelude.go", text: PRELUDE },
  globals: words(`
    any append bool byte cap clear close comparable complex complex64 complex128 copy delete error float32
    float64 imag int int8 int16 int32 int64 len make max min new panic print println real recover rune string
    uint uint8 uint16 uint32 uint64 uintptr`),
  unitOf: folderOf,
  linksByPaths: true,
  linker: goLinker,
  inheritance: "nearest-first",
  sharesUnitScope: true,
  packagesNameThemselves: true,
  wildcardsBindLocally: true,
  wildcardCarries: () => true,
  isImportable: (packageName) => packageName !== "main" && !packageName.endsWith("_test"),
  detachedMethods: true,
  fallibleCalls: { names: /^(invoke(as|named)?|astype)$/ },
  callingTypeConverts: true,
};
