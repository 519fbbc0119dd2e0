import { createEmbedder } from "@amk/semantic-search";
import { expect, onTestFinished, test } from "vitest";
import { loadDatasets } from "../src/recall/datasets.js";
import { meaningSection } from "../src/recall/meaning.js";

const folder = process.env.AMK_TEST_MODEL;

test.skipIf(!folder)("with the real model, recall is no worse on the coding conversations", async () => {
  const embedder = createEmbedder({ folder });
  onTestFinished(() => embedder.close());
  const { table, met } = await meaningSection(loadDatasets(), embedder);
  expect(table).not.toContain("MISSED");
  expect(met).toBe(true);
});
