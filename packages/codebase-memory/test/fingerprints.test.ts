import { expect, test } from "vitest";
import { project, source } from "./support/project.js";

/** The fingerprint of each variant's first symbol. */
async function fingerprints(extension: string, variants: string[]) {
  const paths = variants.map((_, index) => `v${index}/file.${extension}`);
  const { memory } = await project(Object.fromEntries(paths.map((path, at) => [path, source(variants[at])])));
  const { symbols } = await memory.graph();
  return paths.map((path) => symbols.find((symbol) => symbol.path === path)?.fingerprint);
}

const languages = [
  {
    extension: "tsx",
    original: `const f = () => <p>hi <b>x</b> there</p>;`,
    sameMeaning: [`const f = () => (\n  <p>\n    hi{" "}\n    <b>x</b>{" "}\n    there\n  </p>\n);`],
    edits: [
      ["hi <", "hi<"],
      ["there", "here"],
    ],
  },
  {
    extension: "go",
    original: `package p\n//go:embed a.txt\nvar text string`,
    sameMeaning: [`package p\n\n// The text.\n//go:embed a.txt\nvar text string\n`],
    edits: [["a.txt", "b.txt"]],
  },
  {
    extension: "ts",
    original: `function f(a: number, b = "x") { if (a > 1) return g([a, b], { k: 1 }); return (n) => n; }`,
    sameMeaning: [
      `/** Docs. */\r\nfunction f(\r\n  a: number,\r\n  b = 'x',\r\n) {\r\n  // why\r\n  if (a > 1)\r\n    return g([a, b,], { "k": 1, })\r\n  return n => n\r\n}`,
      `\uFEFFfunction renamed(a: number, b = "x") { if ((a > 1)) return g([a, b], { k: 1 }); return (n) => n; }`,
    ],
    edits: [
      ["> 1", ">= 1"],
      ['"x"', '"y"'],
      ["[a, b]", "[b, a]"],
      ["[a, b]", "[a, , b]"],
      ["number", "bigint"],
      ["function", "async function"],
      ["return g", "return\ng"],
    ],
  },
  {
    extension: "py",
    original: `def f(a, b="x"):\n    if a > 1:\n        g((a,), b)\n        h()\n    return a, b\n`,
    sameMeaning: [
      `def f(\r\n  a,\r\n  b='x',\r\n):\r\n  # why\r\n  if (a > 1):\r\n    g((a,), \\\r\n      b,)\r\n    h()\r\n  return (a, b)\r\n`,
    ],
    edits: [
      ["        h()", "    h()"],
      ["(a,)", "(a)"],
      ['"x"', 'b"x"'],
      ["> 1", "> 2"],
      ["def", "@cached\ndef"],
    ],
  },
  {
    extension: "pyi",
    original: `def f(a: list[t.Any] | dict[A | B, C] | None) -> set[A].B: return a | (b | c)\n`,
    sameMeaning: [
      `def f(a: (\n  list[t.Any]\n  | dict[A | B, C]\n  | None\n)) -> (\n  set[A].B\n): return a | (b | c)\n`,
    ],
    edits: [
      ["A | B, C", "A, B | C"],
      [" | None", ""],
      ["C] | None", "C | None]"],
      ["(b | c)", "b | c"],
    ],
  },
  {
    extension: "go",
    original: `package p\nfunc f(a int) []int { if a > 1 { return []int{a, 2} }; return nil }`,
    sameMeaning: [
      `package p\n\n// f is.\nfunc f(\n\ta int,\n) []int {\n\tif a > 1 {\n\t\treturn []int{\n\t\t\ta,\n\t\t\t2,\n\t\t}\n\t}\n\treturn nil\n}\n`,
    ],
    edits: [
      ["a int", "a *int"],
      ["> 1", "< 1"],
      ["a, 2", "a, 3"],
    ],
  },
  {
    extension: "rs",
    original: `fn f(a: u8) -> u8 { g(|x| x + 1, [a, 2]); match a { 1 | 2 => return 3, _ => h!(a, "x") } }`,
    sameMeaning: [
      `/// Docs.\nfn f(\n  a: u8,\n) -> u8 {\n  g(|x| { x + 1 }, [a, 2,],);\n  match a {\n    | 1 | 2 => { return 3; } // why\n    _ => { h!(a, "x") }\n  }\n}\n`,
    ],
    edits: [
      ["a: u8", "a: &u8"],
      ["a, 2", "a; 2"],
      ["x + 1", "{ x + 1; }"],
      ['"x"', '"y"'],
      ["fn f", "#[inline] fn f"],
    ],
  },
  {
    extension: "java",
    original: `class A { int f(int a) { for (; a > 1;) g(x -> 'c', "s"); return a; } }`,
    sameMeaning: [
      `/** A. */\nclass A {\n  int f(int a) {\n    for (; (a > 1); ) // why\n      g((x) -> 'c', "s");\n    return (a);\n  }\n}`,
    ],
    edits: [
      ["> 1", "< 1"],
      ["'c'", "'d'"],
      ['"s"', '"t"'],
      ["int f", "long f"],
      ["; a > 1;", ";; a++"],
    ],
  },
  {
    extension: "kt",
    original: `fun f(a: Int?, b: A) = g(a!!.c, 'c', "s$a\\n", 0..2, true, null)\n`,
    sameMeaning: [
      `/** f. */\nfun f(\n  a: Int?,\n  b: A,\n) =\n  g(a!!.c, 'c', "s$a\\n", (0..2), true, null) // why\n`,
    ],
    edits: [
      ["Int?", "Int"],
      ["!!.", "?."],
      ["!!.", "."],
      ["'c'", "'d'"],
      ["s$a", "s$b"],
      ["\\n", "\\t"],
      ["..", "..<"],
      ["true", "false"],
      [", null", ""],
    ],
  },
  {
    extension: "cs",
    original: `class A { int[] f(int? a) => g(a?.b, 'c', $"s{a}", @"v", true); }`,
    sameMeaning: [
      `/// A.\nclass A\n{\n  int[] f(int? a) =>\n    g((a?.b), 'c', $"s{a}", @"v", true); // why\n}`,
    ],
    edits: [
      ["[]", "[,]"],
      ["int?", "int"],
      ["int?", "long?"],
      ["a?.b", "a.b"],
      ["'c'", "'d'"],
      ["s{", "t{"],
      ["{a}", "{a:N2}"],
      ["{a}", "{a:N3}"],
      ['"v"', '"w"'],
      ["true", "false"],
    ],
  },
  {
    extension: "php",
    original: `<?php function f($a, $b = "x") { [, $c] = [$a, new B()]; ?><p>Hi</p><?php return $a > 1 ? "\\n" : null; }`,
    sameMeaning: [
      `<?php\r\n/** Docs. */\r\nfunction f(\r\n  $a,\r\n  $b = 'x',\r\n) {\r\n  // why\r\n  list(, $c) = array($a, new B,);\r\n  ?>\r\n  <p>Hi</p>\r\n  <?php\r\n  return ($a > 1) ? "\\n" : NULL;\r\n}`,
    ],
    edits: [
      ["[, $c]", "[$c]"],
      ["Hi", "Bye"],
      [`"\\n"`, `'\\n'`],
      ["($a,", "(&$a,"],
      ["> 1", ">= 1"],
    ],
  },
  {
    extension: "rb",
    original: `def f(a, b = "x")\n  if a > 1 then g(:k => [a], j: b) { |n| n } end\n  super\n  <<~A\n    one\n  A\nend\n`,
    sameMeaning: [
      `# Docs.\r\ndef f a, b = 'x'\r\n  # why\r\n  if (a > 1)\r\n    g k: [a,], j: b do |n|\r\n      n\r\n    end\r\n  end\r\n  super\r\n  <<~B\r\n      one\r\n  B\r\nend\r\n`,
    ],
    edits: [
      ["one", "two"],
      ["super", "super()"],
      ["[a]", "a"],
      ["if", "unless"],
      [" end\n  super", "\n  super end"],
      [":k", '"k"'],
    ],
  },
  ...["c", "cpp"].map((extension) => ({
    extension,
    original: `int f(int *a) { for (; *a;) if (a[0] > 0xA) g("one two"); return 1; }`,
    sameMeaning: [
      `/** Docs. */\r\nint\r\nf(int* a)\r\n{\r\n  for (; *a;) {\r\n    if (a[0] > 0xa) { // why\r\n      g("one "\r\n        "two");\r\n    }\r\n  }\r\n  return (1);\r\n}\r\n`,
    ],
    edits: [
      ["int *a", "int **a"],
      ["; *a;", "*a;;"],
      ["one two", "one  two"],
      ["> 0xA", ">= 0xA"],
      ["int f", "static int f"],
    ],
  })),
];

test.each(languages)("$extension: layout keeps a fingerprint, and meaning changes it", async (language) => {
  const { extension, original, sameMeaning, edits } = language;
  const edited = edits.map(([from, to]) => original.replace(from, to));
  const [first, ...rest] = await fingerprints(extension, [original, ...sameMeaning, ...edited]);

  expect(first).toMatch(/^1:[\da-f]{16}$/);
  expect(rest.slice(0, sameMeaning.length)).toEqual(sameMeaning.map(() => first));
  expect(new Set([first, ...rest.slice(sameMeaning.length)]).size).toBe(edits.length + 1);
});

test("the code graph gives one fingerprint from the index and from text", async () => {
  const text = `export class Cart {\n  total() { return 1; }\n}\nexport const sum = (cart: Cart) => cart.total();\n`;
  const { memory } = await project({ "cart.ts": text });
  const { codeGraph } = memory;
  const anchor = { path: "cart.ts", symbol: "Cart.total" };

  const [found, gone] = await codeGraph.resolve([anchor, { path: "other.ts", symbol: "Cart.total" }]);
  expect(found).toMatchObject([{ qualifiedName: "Cart.total", line: 2 }]);
  expect(gone).toEqual([]);
  expect(await codeGraph.outline("cart.ts", text.replaceAll("\n", "\r\n"))).toContainEqual(found[0]);
  expect(await codeGraph.outline("notes.txt", text)).toBeUndefined();
});
