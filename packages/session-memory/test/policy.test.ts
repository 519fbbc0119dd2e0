import { openSessionMemory } from "@amk/session-memory";
import { expect, onTestFinished, test, vi } from "vitest";
import { scratchFolder, type Files } from "../../../test/support/scratch.js";

const [ON, OFF] = ['{ "sessionMemory": true }', '{ "sessionMemory": false }'];

test.each<[Files, RegExp]>([
  [{}, /^on$/],
  [{ "named.json": "{}", "policy.json": ON }, /^on$/],
  [{ "named.json": `\ufeff${ON} // a comment` }, /^on$/],
  [{ "named.json": OFF, "policy.json": ON }, /named\.json\.$/],
  [{ "named.json": ON, "policy.json": OFF }, /policy\.json\.$/],
  [{ "named.json": Buffer.from(`\ufeff${OFF}`, "utf16le") }, /named\.json\.$/],
  [{ "named.json": '{ "sessionMemory": "off" }' }, /named\.json\.$/],
  [{ "named.json": "{ cut short" }, /cannot be read/],
])(
  "any policy can switch session memory off, and none can switch it on again: %#",
  async (files, expected) => {
    const { root, path } = scratchFolder(files);
    onTestFinished(() => void vi.unstubAllEnvs());
    vi.stubEnv("AMK_HOME", root);
    if ("named.json" in files) vi.stubEnv("AGENT_MEMORY_KIT_ORG_POLICY", path("named.json"));
    const memory = await openSessionMemory({ path: ":memory:" });
    const state = await memory.stats().then(
      () => "on",
      ({ message }) => message,
    );
    expect(state).toMatch(expected);
    await memory.close();
  },
);
