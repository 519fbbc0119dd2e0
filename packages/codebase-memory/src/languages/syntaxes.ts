import type { Family } from "./catalog.js";
import type { Syntax } from "./description.js";
import { goSyntax } from "./go/syntax.js";
import { javascriptSyntax } from "./javascript/syntax.js";
import { pythonSyntax } from "./python/syntax.js";

export const SYNTAXES: Record<Family, Syntax> = {
  javascript: javascriptSyntax,
  python: pythonSyntax,
  go: goSyntax,
};
