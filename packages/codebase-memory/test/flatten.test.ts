// The one test of an inner part: flatten.ts reads tree-sitter's memory, and only its cursor can vouch for that.
import { readFileSync } from "node:fs";
import { brotliDecompressSync } from "node:zlib";
import { expect, test } from "vitest";
import { Language, Parser } from "web-tree-sitter";
import { SourceParser } from "../src/syntax/parser.js";

const grammars = new URL("../dist/assets/grammars/", import.meta.url);
const own = (path: string) => readFileSync(new URL(path, import.meta.url), "utf8");

const samples = [
  { grammar: "typescript", text: own("../src/facts/builder.ts") },
  {
    grammar: "tsx",
    text: `const é = <A b={1}>😀 {/* c */ x}</A>;\n${" ".repeat(300)}f("${"x".repeat(300)}")`,
  },
  { grammar: "javascript", text: own("../../../scripts/ensure-built.mjs") },
  { grammar: "python", text: own("../../../evals/src/compilers/python/list_calls.py") },
  { grammar: "go", text: own("../../../evals/src/compilers/go/builds.go") },
];

function walk(tree) {
  const rows = [];
  const cursor = tree.walk();
  const visit = (parent: number) => {
    const { nodeType, currentFieldName, startIndex, endIndex } = cursor;
    const index = rows.push([nodeType, currentFieldName ?? "", startIndex, endIndex, parent].join(" ")) - 1;
    if (!cursor.gotoFirstChild()) return;
    do visit(index);
    while (cursor.gotoNextSibling());
    cursor.gotoParent();
  };
  visit(0);
  return rows;
}

test("a flat tree has the nodes that tree-sitter's cursor visits, in whole and in broken files", async () => {
  const flattening = await SourceParser.create(grammars);
  const plain = new Parser();

  for (const { grammar, text: whole } of samples) {
    const wasm = brotliDecompressSync(readFileSync(new URL(`${grammar}.wasm.br`, grammars)));
    plain.setLanguage(await Language.load(wasm));

    for (const text of [whole, whole.slice(0, whole.length / 2), whole.replace(")", ""), ""]) {
      const tree = await flattening.parse(text, grammar);
      const rows = Array.from({ length: tree.size }, (_, at) =>
        [tree.typeAt(at), tree.fieldAt(at), tree.starts[at], tree.ends[at], tree.parents[at]].join(" "),
      );
      expect(rows).toEqual(walk(plain.parse(text)));
    }
  }
});
