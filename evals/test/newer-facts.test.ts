import { expect, test } from "vitest";
import { meetsTargets, scoreNewerFacts } from "../src/recall/newer-facts.js";

test("the newer fact wins on the development half", async () => {
  const [development] = await scoreNewerFacts(new URL("../data/fact-pairs.json", import.meta.url));
  expect(development.pairs).toBeGreaterThanOrEqual(50);
  expect(meetsTargets(development)).toBe(true);
});
