import type { SyntaxTree } from "../../../syntax/tree.js";
import type { Code } from "./code.js";
import { csharpRules } from "./languages/csharp.js";
import { goRules } from "./languages/go.js";
import { javascriptRules } from "./languages/javascript.js";
import { javaRules, kotlinRules } from "./languages/jvm.js";
import { phpRules } from "./languages/php.js";
import { pythonRules } from "./languages/python.js";
import { rubyRules } from "./languages/ruby.js";
import { rustRules } from "./languages/rust.js";
import { Sketcher, type Rules } from "./sketcher.js";

const RULES: Record<string, Rules> = {
  c_sharp: csharpRules,
  go: goRules,
  java: javaRules,
  javascript: javascriptRules,
  kotlin: kotlinRules,
  php: phpRules,
  python: pythonRules,
  ruby: rubyRules,
  rust: rustRules,
  tsx: javascriptRules,
  typescript: javascriptRules,
};

export function sketchFile(tree: SyntaxTree, grammar: string): Code {
  return new Sketcher(RULES[grammar] ?? {}, tree).of(tree.root);
}
