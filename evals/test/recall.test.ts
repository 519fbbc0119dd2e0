import { expect, test } from "vitest";
import { scratchFolder } from "../../test/support/scratch.js";
import { loadDatasets, OWN_SET } from "../src/recall/datasets.js";
import { measureDurability } from "../src/recall/durability.js";
import { measureInjection, measureQuality } from "../src/recall/quality.js";
import { amk } from "../src/recall/rankers.js";
import { injectionTrials, RECALL_TARGETS } from "../src/recall/targets.js";

const datasets = loadDatasets();

test("the measures are those of their definitions", async () => {
  const ranker = { name: "in order", index: () => ({ search: () => [0, 1, 2, 3, 4, 5, 6, 7, 8, 9] }) };
  const queries = [
    { text: "half early", relevant: [1, 7] },
    { text: "missed", relevant: [20] },
  ];
  const quality = await measureQuality(ranker, { name: "", scopes: [{ entries: [], queries, prompts: [] }] });
  expect(quality).toEqual({ "R@5": 0.25, "R@10": 0.5, MRR: 0.25, misses: ["missed"] });
});

test("recall has not regressed on the coding conversations", async () => {
  const quality = await measureQuality(amk, datasets[0]);
  for (const [measure, least] of Object.entries(RECALL_TARGETS[OWN_SET])) {
    expect(quality[measure], `${measure}; it misses:\n${quality.misses.join("\n")}\n`).toBeGreaterThanOrEqual(
      least,
    );
  }
});

test.each(injectionTrials(datasets))("injection has not regressed on $asked", async (trial) => {
  const { rate, misses } = await measureInjection(trial.entries, trial.prompts);
  expect(rate, `It is wrong about:\n${misses.join("\n")}\n`).toBeGreaterThanOrEqual(trial.atLeast ?? 0);
  expect(rate, `It is wrong about:\n${misses.join("\n")}\n`).toBeLessThanOrEqual(trial.atMost ?? 1);
});

test("eight writers and a pruner, some killed, lose no acknowledged entry", { tags: "slow" }, async () => {
  const result = await measureDurability(scratchFolder().root, 1, 50);
  expect(result).toMatchObject({ lost: 0, unsearchable: 0, failed: 0, killed: 5 });
  expect(result.acknowledged).toBeGreaterThan(300);
});
