import { readFileSync } from "node:fs";
import { join } from "node:path";
import { createEmbedder } from "@amk/semantic-search";
import { describe, expect, onTestFinished, test } from "vitest";
import { checkout, runAmk } from "../../../test/support/run-amk.js";
import { scratchFolder, scratchRepository } from "../../../test/support/scratch.js";
import { hub } from "./support.js";

/** A folder that holds the real model. `.ci/run` fetches one. */
const folder = process.env.AMK_TEST_MODEL;
if (!folder) {
  process.stderr.write(
    "Skipped the tests that need the embedding model: its vectors, its download, and real searches by meaning. " +
      "Run .ci/run, or name the model's folder in AMK_TEST_MODEL.\n",
  );
}

const dot = (a: Float32Array, b: Float32Array) => a.reduce((sum, value, at) => sum + value * b[at], 0);

describe.skipIf(!folder)("with the real model", () => {
  test("texts that mean the same are near, and any text has a vector", async () => {
    const embedder = createEmbedder({ folder, threads: 2 });
    onTestFinished(() => embedder.close());
    const texts = ["The car would not start.", "My vehicle's engine is dead.", "Rename the column."];
    const [car, vehicle, column] = await embedder.embed(texts);
    expect(dot(car, vehicle)).toBeGreaterThan(0.3);
    expect(dot(car, column)).toBeLessThan(0.2);

    const [odd, [again]] = await Promise.all([
      embedder.embed(["", "\ud800\0", "支払いは二度処理された 🎉", "word ".repeat(100_000)]),
      embedder.embed([texts[0]]),
    ]);
    for (const vector of odd) expect(dot(vector, vector)).toBeCloseTo(1, 4);
    expect(again).toEqual(car);
  });

  test("from download to damage, as a user meets it", async () => {
    const { endpoint, requests } = await hub(({ url }, response) => {
      // As the real hub does, it sends each download elsewhere.
      if (url.startsWith("/cdn/")) response.end(readFileSync(join(folder, url.split("/main/")[1])));
      else response.writeHead(302, { location: `/cdn${url}` }).end();
    });
    const home = scratchFolder();
    const project = scratchRepository({
      "shop.py":
        'def shrink(photo):\n    """Make a thumbnail."""\n\ndef settle(invoice):\n    """Charge the card."""\n',
    });
    const options = {
      entry: join(checkout, "packages/cli/dist/amk.js"),
      env: { AMK_HOME: home.root, HF_ENDPOINT: endpoint },
    };
    const amk = (line: string) => runAmk(project.root, line.split(" "), options);

    await amk("remember The p95 latency of checkout fell from 1.8 s to 220 ms.");
    await amk("remember Staging is deployed from the release branch.");
    expect(await amk("semantic enable")).toMatchObject({ status: 3 });
    expect(await amk("semantic enable --yes")).toMatchObject({ status: 0 });
    expect((await amk("semantic index")).stdout).toMatch(/2 of 2 symbols embedded\n2 of 2 session entries/);
    expect((await amk("recall which page got a shorter response time")).stdout).toMatch(/^.*\n.*p95/);
    expect((await amk("find resize an image")).stdout).toMatch(/^shop.py:1 .*shrink/);

    home.write({ "semantic/model/onnx/model_quantized.onnx": Buffer.alloc(22_972_370) });
    expect(await amk("recall checkout")).toMatchObject({
      status: 0,
      stdout: expect.stringContaining("p95"),
      stderr: expect.stringMatching(/words alone.*model_quantized\.onnx.*amk semantic enable/),
    });
    expect(await amk(`semantic enable --from ${folder}`)).toMatchObject({ status: 0 });
    expect(await amk("semantic status")).toMatchObject({ status: 0 });
    expect(requests).toHaveLength(4);
    expect(project.git("status", "--porcelain")).toBe("");
  });
});
