import { expect, test } from "vitest";
import { compare } from "../src/definitions/compare.js";

const at = (name: string, line: number, kind = "function", path = "a.c") => ({ path, name, line, kind });

test("definitions pair up by file and short name, and the rest are sorted into kinds of difference", () => {
  const amk = [at("same", 1), at("moved", 5), at("overloaded", 9), at("ours", 20, "type")];
  const ctags = [
    at("ns::same", 1),
    at("moved", 4),
    at("overloaded", 8),
    at("overloaded", 9),
    at("same", 1, "macro", "b.c"),
  ];

  const { agreed, differences } = compare(amk, ctags);
  expect(agreed).toBe(2);
  expect(differences.map(({ side, kind, definitions }) => [side, kind, definitions[0].line])).toEqual([
    ["another line", "function", 4],
    ["repeated by ctags", "function", 8],
    ["only amk", "type", 20],
    ["only ctags", "macro", 1],
  ]);
});
