import { expect, test } from "vitest";
import { hiddenBy, score } from "../src/uses/score.js";
import { sampleTruths } from "../src/uses/truth.js";

test("uses are scored by line, and a line that the compiler cannot follow is not judged", () => {
  const field = (id: string, name: string) => ({ id, path: "a.ts", line: 1, name, kind: "field" });
  const at = (line: number, ...targets: string[]) => ({
    path: "b.ts",
    line,
    name: "size",
    targets,
    isCall: false,
  });
  const truths = sampleTruths(
    {
      declarations: [field("used", "Box.size"), field("unused", "Bag.size")],
      references: [at(1, "used"), at(1), at(2, "used"), at(3, "used"), at(4, "used"), at(5)],
    },
    10,
    "1",
  );
  expect(truths).toMatchObject([{ symbol: "a.ts#Box.size", namesakes: new Set(["b.ts:5"]) }]);

  const [truth] = truths;
  const certain = new Set(["b.ts:1", "b.ts:5", "b.ts:9"]);
  const answer = { certain, listed: new Set([...certain, "b.ts:2", "b.ts:3"]), isComplete: true };
  expect(score([{ truth, answer }])).toEqual({ uses: 4, precision: 0.5, recall: 0.25, listed: 0.75 });
  expect(hiddenBy(answer, truth.uses)).toEqual(["b.ts:4"]);
  expect(hiddenBy({ ...answer, isComplete: false }, truth.uses)).toEqual([]);
});
