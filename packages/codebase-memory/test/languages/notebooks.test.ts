import { expect, test } from "vitest";
import { commandsOn } from "../support/commands.js";
import { project, repository } from "../support/project.js";

const code = (source: string | string[], outputs = []) => ({ cell_type: "code", source, outputs });
const notebook = (cells: object[], language = "python") =>
  JSON.stringify({ cells, metadata: { kernelspec: { language } }, nbformat: 4 });

const PREP = "def clean(rows):\n    return rows\n";
const CELLS = [
  { cell_type: "markdown", source: ["# Study\n", "We clean the rows."] },
  code(["%matplotlib inline\n", "!pip install \\\n", "  pandas\n", "from prep import clean"]),
  code("%%bash\nclean() { :; }"),
  code("files = !ls\r\ndef plot_rows(r):\r\n    return clean(r)\r\n%time plot_rows([])\r\nplot_rows?", [
    { text: `clean ${"x".repeat(2_100_000)}` },
  ]),
];

test("a notebook's places name the cell, in answers and in arguments", async () => {
  const { memory, text } = await commandsOn({ "prep.py": PREP, "study.ipynb": `\uFEFF${notebook(CELLS)}` });

  expect((await memory.index()).problems).toBe(0);
  expect((await memory.callers("clean")).items).toMatchObject([{ path: "study.ipynb", cell: 4, line: 3 }]);
  expect(await text("callers", { symbol: "plot_rows" })).toContain("study.ipynb:cell 4:4  (top level)");
  expect(await text("show", { symbol: "study.ipynb:cell 4:3" })).toBe(
    "study.ipynb:cell 4:2-3  function plot_rows\ndef plot_rows(r):\n    return clean(r)",
  );
  expect(await text("file", { path: "study.ipynb" })).toContain("cell 4:2-3 def plot_rows(r)");
  const { mentions } = await memory.uses("clean");
  expect(mentions.items.map(({ cell, line }) => `${cell}:${line}`)).toEqual(["1:2", "3:2"]);
});

test("a removed function is placed among the cells that the notebook had", async () => {
  const { memory, write } = await repository({ "prep.py": PREP, "study.ipynb": notebook(CELLS) });
  write({ "study.ipynb": notebook([code("files = !ls")]) });
  expect((await memory.changed()).items).toMatchObject([
    { name: "plot_rows", change: "removed", cell: 4, line: 2 },
  ]);
});

test("a notebook that cannot be read says why, and is still searched", async () => {
  const { memory } = await project({
    "prep.py": PREP,
    "r.ipynb": notebook([code("x <- clean(1)")], "R"),
    "torn.ipynb": '{"cells": [\n<<<<<<< ours\n"clean(1)"',
    "typo.ipynb": notebook([code("a = 1"), code("b = 2\nc = (]")]),
  });
  const { items } = await memory.coverage({ paths: ["r.ipynb", "torn.ipynb", "typo.ipynb"] });
  expect(items.map(({ detail }) => detail)).toEqual([
    expect.stringContaining("kernel other than Python"),
    expect.stringContaining("not the JSON of a notebook"),
    expect.stringContaining("does not parse at cell 2:2"),
  ]);
  const { mentions, possible } = await memory.uses("clean");
  expect([...possible.items, ...mentions.items].map(({ path }) => path).sort()).toEqual([
    "r.ipynb",
    "torn.ipynb",
  ]);
});

test("IPython's forms are read, and a broken cell spoils no other", async () => {
  const sources = [
    "from prep import clean",
    "%%timeit -n 3 a = clean(1)\nb = 1",
    "%lprun -f clean clean(2)",
    'text = ("%d"\n  %clean(3))\nsql = """\n%s"""; clean(4)',
    "pip install pandas",
    "  rows = clean(5)\n  ls = -clean(6)",
    "%%writefile job.py\nclean(7)",
  ];
  const last = "class Model:\n    def fit(self):\n        clean(8)";
  const { memory } = await project({
    "prep.py": PREP,
    "a.ipynb": notebook([...sources, last].map((each) => code(each))),
    "b.ipynb": notebook([sources[0], "clean(9)\nx = [(", '"""torn', last].map((each) => code(each))),
  });
  const { items } = await memory.uses("clean");
  const calls = items.filter(({ role }) => role === "call");
  expect(calls.map(({ path, cell, line }) => `${path[0]}${cell}:${line}`).join(" ")).toBe(
    "a2:1 a3:1 a4:2 a4:4 a6:1 a6:2 a7:2 a8:3 b2:1 b4:3",
  );
  expect(calls.at(-1).from).toBe("Model.fit");
  expect((await memory.coverage()).items).toMatchObject([
    { path: "b.ipynb", detail: expect.stringContaining("cell 2:2") },
  ]);
});

test("cells are named for any path, and checked in citations", async () => {
  const cells = [...CELLS, code("c = (]")];
  const { memory, text } = await commandsOn({
    "prep.py": PREP,
    "study.ipynb": notebook(cells),
    "my work (1).ipynb": notebook(cells),
  });
  expect(await text("callees", { symbol: "my work (1).ipynb" })).toMatch(
    /clean {2}\(cell 4:3\)[^]*does not parse at cell 5:1/,
  );
  expect((await memory.def("study.ipynb:cell 3:6")).total).toBe(0);

  const cited = ["cell 4:2-3", "cell 4:1", "cell 4:9", "cell 9:1", "12"];
  const { items } = await memory.cite({
    text: cited.map((each) => `\`plot_rows\` at study.ipynb:${each}.`).join("\n"),
  });
  expect(items.toSorted((a, b) => a.line - b.line).map(({ status }) => status)).toEqual([
    "right",
    "wrong",
    "wrong",
    "wrong",
    "unchecked",
  ]);
  expect(items[0].suggestions).toContain("plot_rows at study.ipynb:cell 4:2");
});

test("a changed function in a notebook is not said to have moved", async () => {
  const { text, write } = await commandsOn(
    { "study.ipynb": notebook([code("def plot(r): pass")]) },
    repository,
  );
  write({ "study.ipynb": notebook([code("a = 1"), code("def plot(r, z): pass")]) });
  expect(await text("changed")).toContain("(was def plot(r))");
});
