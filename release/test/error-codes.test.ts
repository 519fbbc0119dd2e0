// Error codes are promised like any other name, and docs/errors.md is their list.
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { checkout } from "../../test/support/run-amk.js";

const source = readdirSync(join(checkout, "packages"))
  .map((name) => join(checkout, "packages", name, "src"))
  .flatMap((folder) => readdirSync(folder, { recursive: true }).map((file) => join(folder, String(file))))
  .filter((file) => file.endsWith(".ts"))
  .map((file) => readFileSync(file, "utf8"))
  .join("\n");

const codesIn = (text: string, pattern: RegExp) => Array.from(text.matchAll(pattern), ([, code]) => code);
const listed = codesIn(readFileSync(join(checkout, "docs/errors.md"), "utf8"), /`([a-z]+(?:_[a-z\d]+)+)`/g);

test("every code that is thrown is listed", () => {
  const thrown = codesIn(source, /new AmkError\(\s*"(\w+)"/g);
  expect(thrown).toContain("invalid_input");
  expect(thrown.filter((code) => !listed.includes(code))).toEqual([]);
});

test("no listed code has left the source", () => {
  expect(listed.filter((code) => !source.includes(`"${code}"`))).toEqual([]);
});
