import { cSemantics } from "./c/semantics.js";
import type { Family, TracedFamily } from "./catalog.js";
import { csharpSemantics } from "./csharp/semantics.js";
import type { Semantics } from "./description.js";
import { goSemantics } from "./go/semantics.js";
import { jvmSemantics } from "./java/semantics.js";
import { javascriptSemantics } from "./javascript/semantics.js";
import { isOutlined } from "./outline/catalog.js";
import { outlineSemantics } from "./outline/semantics.js";
import { phpSemantics } from "./php/semantics.js";
import { pythonSemantics } from "./python/semantics.js";
import { rubySemantics } from "./ruby/semantics.js";
import { rustSemantics } from "./rust/semantics.js";

const TRACED: Record<TracedFamily, Semantics> = {
  javascript: javascriptSemantics,
  python: pythonSemantics,
  php: phpSemantics,
  ruby: rubySemantics,
  go: goSemantics,
  rust: rustSemantics,
  c: cSemantics,
  jvm: jvmSemantics,
  csharp: csharpSemantics,
};

export function semanticsOf(family: Family): Semantics {
  return isOutlined(family) ? outlineSemantics : TRACED[family];
}
