import { policyAgainstSessionMemory } from "@amk/core/policy";
import { expect, test } from "vitest";
import { scratchFolder, type Files } from "../../../test/support/scratch.js";

const [ON, OFF] = ['{ "sessionMemory": true }', '{ "sessionMemory": false }'];

test.each<[Files, RegExp]>([
  [{}, /^on$/],
  [{ "system.json": "{}", "policy.json": ON }, /^on$/],
  [{ "system.json": `\ufeff${ON} // a comment` }, /^on$/],
  [{ "system.json": OFF, "policy.json": ON }, /system\.json$/],
  [{ "system.json": ON, "policy.json": OFF }, /policy\.json$/],
  [{ "system.json": Buffer.from(`\ufeff${OFF}`, "utf16le") }, /system\.json$/],
  [{ "system.json": '{ "sessionMemory": "off" }' }, /system\.json$/],
  [{ "system.json": "{ cut short" }, /cannot be read/],
])(
  "any policy can switch session memory off, and none can switch it on again: %#",
  async (files, expected) => {
    const { root, path } = scratchFolder(files);
    const offBy = await policyAgainstSessionMemory({ home: root, systemPolicy: path("system.json") });
    expect(offBy ?? "on").toMatch(expected);
  },
);
