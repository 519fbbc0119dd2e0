import { expect, test } from "vitest";
import { npm } from "./support/npm.js";
import { checkout } from "./support/run-amk.js";
import { scratchFolder } from "./support/scratch.js";

const start = (cwd: string, ...args: string[]) =>
  npm(cwd, "--prefix", checkout, "--silent", "start", "--", ...args);

test("npm start reads paths from where it was typed", () => {
  const folder = scratchFolder({ "my app/a.ts": "function greet() {}\ngreet();\n" });
  expect(start(folder.root, "callers", "greet", "--root", "my app")).toContain("a.ts:2");
});

test("npm start passes on the exit status", () => {
  expect(() => start(scratchFolder().root, "no-such-command")).toThrow(
    expect.objectContaining({ status: 2 }),
  );
});

test("npm start alone maps the checkout", { tags: "slow" }, () => {
  expect(start(scratchFolder().root)).toContain("packages/core");
});
