import { describe, expect, test, vi } from "vitest";
import { scratchFolder } from "../../../test/support/scratch.js";
import { open } from "./support.js";

describe("without a code graph", () => {
  test.each([
    ["the same text in CRLF, with a byte order mark", "\ufeffone\r\ntwo\r\n", "current"],
    ["other text", "one\n", "changed"],
    ["no file", undefined, "gone"],
  ])("a named file that now has %s", async (_, content, state) => {
    const path = "src/my files/retry.ts";
    const project = scratchFolder({ [path]: "one\ntwo\n" });
    const memory = await open({ root: project.root });
    await memory.remember(`The limit is in \`${path}\`, not in absent.ts or ../outside.ts.`);
    if (content === undefined) project.remove(path);
    else project.write({ [path]: content });

    expect((await memory.recall("limit")).items).toMatchObject([
      { files: [path], code: [{ path, state }], stale: state !== "current" },
    ]);
  });

  test.each([
    "See src/a.ts:12.",
    "(src/a.ts)",
    "[here](src/a.ts)",
    "@src/a.ts",
    "in ./src/a.ts!",
    "src\\a.ts",
  ])("%j names a file", async (text) => {
    const memory = await open({ root: scratchFolder({ "src/a.ts": "" }).root });
    expect((await memory.remember(text)).files).toEqual(["src/a.ts"]);
  });
});

test("a code graph that fails costs only the tie to symbols", async () => {
  const onWarning = vi.fn();
  const codeGraph = () => Promise.reject(new Error("no parser"));
  const memory = await open({ root: scratchFolder({ "a.ts": "" }).root, codeGraph, onWarning });
  await memory.remember("retryDelay in a.ts doubles");
  expect((await memory.recall("doubles")).items[0].code).toEqual([{ path: "a.ts", state: "current" }]);
  expect(onWarning).toHaveBeenCalledWith(expect.stringContaining("no parser"));
});
