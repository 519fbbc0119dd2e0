import { existsSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { useRegistry } from "../../../packages/tool-provisioning/test/machine.js";
import type { Files } from "../../support/scratch.js";
import { amkIn } from "../machine.js";
import { readTree, SAMPLES, storeSample } from "../shelf.js";

/** Some formats record the project's path under a hash, so it is one that tells nothing of the machine. */
export const FOLDER = "/tmp/amk-sample";

export const CODE = {
  "shop/src/cart.js": "export function total(prices) {\n  return prices.reduce((a, b) => a + b, 0);\n}\n",
};

function openWorkshop() {
  mkdirSync(FOLDER);
  onTestFinished(() => rmSync(FOLDER, { recursive: true }));
  function write(files: Files) {
    for (const [path, content] of Object.entries(files)) {
      mkdirSync(dirname(join(FOLDER, path)), { recursive: true });
      writeFileSync(join(FOLDER, path), content);
    }
  }
  const variables = {
    NODE_OPTIONS: `--require ${JSON.stringify(join(import.meta.dirname, "anonymous.cjs"))}`,
    SAMPLE_AGE_MS: String(Date.now() - Date.parse("2020-03-14T10:00:00Z")),
  };
  const withVariables = (more = {}) => amkIn(FOLDER, { ...variables, ...more });
  return { write, withVariables, ...withVariables() };
}

export type Workshop = ReturnType<typeof openWorkshop>;

await useRegistry();

export async function installGreeter({ amk }: Workshop) {
  const { digest } = await amk("tools plan npm:greeter@1.0.0 --keep");
  await amk(`tools install npm:greeter@1.0.0 --keep --approve ${digest}`);
  await amk("tools run greeter --capture");
}

/** Makes a sample unless it exists. It keeps the files that `kept` matches. */
export function sample(name: string, kept: RegExp, make: (workshop: Workshop) => Promise<unknown>) {
  test.skipIf(existsSync(join(SAMPLES, name)))(`makes ${name}`, async () => {
    await make(openWorkshop());
    const files = Object.entries(readTree(FOLDER)).filter(([path]) => kept.test(path));
    expect(files).not.toEqual([]);
    storeSample(name, Object.fromEntries(files));
  });
}
