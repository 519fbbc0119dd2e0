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
