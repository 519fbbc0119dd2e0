import { describe, expect, test } from "vitest";
import { scratchFolder } from "../../test/support/scratch.js";
import { collectAnswers, readAnswers, serializeAnswers } from "../src/calls/answers.js";
import { score } from "../src/calls/score.js";

const call = (name) => ({ file: "/repo/main.ts", name });
const resolved = (name, ...files) => ({
  ...call(name),
  kind: "resolved",
  files: files.map((f) => `/repo/${f}`),
});
const external = (name) => ({ ...call(name), kind: "external" });
const unknown = (name) => ({ ...call(name), kind: "unknown" });
const answers = (...verdicts) => collectAnswers("/repo", verdicts);
const edge = (name, to) => ({ from: "main.ts", name, to });

describe("score", () => {
  test("an edge to the wrong file is both wrong and missed", () => {
    const known = answers(
      resolved("f", "a.ts"),
      resolved("g", "a.ts"),
      resolved("h", "a.ts"),
      resolved("i", "a.ts"),
    );
    expect(score(known, [edge("f", "a.ts"), edge("g", "b.ts")])).toEqual({
      precision: 0.5,
      recall: 0.25,
      expected: 4,
      unjudged: 0,
      wrong: [edge("g", "b.ts")],
      missed: [edge("g", "a.ts"), edge("h", "a.ts"), edge("i", "a.ts")],
    });
  });

  test("repeated calls and repeated edges count once", () => {
    const known = answers(resolved("f", "a.ts"), resolved("f", "a.ts"));
    const edges = [edge("f", "a.ts"), edge("f", "a.ts"), edge("f", "b.ts")];
    expect(score(known, edges)).toMatchObject({ expected: 1, precision: 0.5, recall: 1 });
  });

  test("any file that declares one definition finds it, but two definitions need two edges", () => {
    const edges = [edge("f", "b.ts")];
    expect(score(answers(resolved("f", "a.ts", "b.ts")), edges).recall).toBe(1);
    expect(score(answers(resolved("f", "a.ts"), resolved("f", "b.ts")), edges).recall).toBe(0.5);
  });

  test("an edge for a call that leaves the repository is wrong", () => {
    expect(score(answers(external("push")), [edge("push", "a.ts")]).wrong).toEqual([edge("push", "a.ts")]);
  });

  test("an edge is not judged where the compiler lost a call of that name, or saw none", () => {
    const known = answers(resolved("f", "a.ts"), unknown("f"));
    const edges = [edge("f", "a.ts"), edge("f", "b.ts"), edge("g", "b.ts")];
    expect(score(known, edges)).toMatchObject({ precision: 1, recall: 1, unjudged: 2 });
  });

  test("an empty graph scores nothing", () => {
    expect(score(answers(resolved("f", "a.ts")), [])).toMatchObject({ precision: 0, recall: 0 });
  });
});

describe("a file of answers", () => {
  test("reads back as it was written", () => {
    const known = answers(resolved("constructor", "b.ts", "a.ts"), external("g"), unknown("__proto__"));
    const folder = scratchFolder({ "answers.json": serializeAnswers(known) });
    expect(readAnswers(folder.path("answers.json"))).toEqual(known);
  });

  test("of another shape is refused by name", () => {
    const folder = scratchFolder({ "graph.json": '{"calls":[]}' });
    expect(() => readAnswers(folder.path("graph.json"))).toThrow(/graph\.json does not hold/);
  });
});
