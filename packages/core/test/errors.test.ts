import { cpSync } from "node:fs";
import { execFileSync } from "node:child_process";
import { AmkError, isAmkError, messageOf, systemErrorCode } from "@amk/core";
import { expect, test } from "vitest";
import { scratchFolder } from "../../../test/support/scratch.js";

test("an error carries its code, hint, kind and cause", () => {
  const cause = new Error("below");
  const error = new AmkError("it_broke", "It broke.", { hint: "Mend it.", cause });
  expect(error).toMatchObject({
    name: "AmkError",
    code: "it_broke",
    hint: "Mend it.",
    kind: "failure",
    cause,
  });
  expect([error, cause, { code: "it_broke" }, undefined].map(isAmkError)).toEqual([
    true,
    false,
    false,
    false,
  ]);
});

test("an error from another installed copy of core is recognised", () => {
  const folder = scratchFolder({ "package.json": '{ "type": "module" }' });
  for (const copy of ["one", "two"])
    cpSync(new URL("../dist", import.meta.url), folder.path(copy), { recursive: true });
  const script = `
    const [one, two] = [await import("./one/index.js"), await import("./two/index.js")];
    const error = new one.AmkError("code", "message", { hint: "hint" });
    console.log(JSON.stringify([error instanceof two.AmkError, two.isAmkError(error)]));`;
  const output = execFileSync(process.execPath, ["--input-type=module", "--eval", script], {
    cwd: folder.root,
  });
  expect(JSON.parse(String(output))).toEqual([false, true]);
});

test("anything thrown has a message, and only some things a system code", () => {
  expect([new Error("a"), "b", null].map(messageOf)).toEqual(["a", "b", "null"]);
  expect([{ code: "ENOENT" }, { code: 2 }, null].map(systemErrorCode)).toEqual([
    "ENOENT",
    undefined,
    undefined,
  ]);
});
