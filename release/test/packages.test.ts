import { execFileSync, spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { publint } from "publint";
import { describe, expect, test } from "vitest";
import { checkout } from "../../test/support/run-amk.js";
import { PACKAGES, tarballOf } from "./support/consumer.js";

const ATTW = join(checkout, "release/node_modules/.bin/attw");

describe.each([...PACKAGES.map(({ name }) => name), "@amk/kit"])("the tarball of %s", (name) => {
  test("passes publint", async () => {
    const tarball = new Uint8Array(readFileSync(tarballOf(name))).buffer;
    expect((await publint({ pack: { tarball }, level: "warning" })).messages).toEqual([]);
  });

  test("passes are-the-types-wrong", () => {
    const { status, stdout } = spawnSync(ATTW, [tarballOf(name)], {
      encoding: "utf8",
    });
    expect(status, `attw printed:\n${stdout}`).toBe(0);
  });

  test("holds its build, its README and its licence, and no more", () => {
    const paths = execFileSync("tar", ["-tzf", tarballOf(name)], { encoding: "utf8" })
      .trim()
      .split("\n");
    const names = new Set(paths.map((path) => path.split("/")[1]));
    names.delete("registry.json");
    expect([...names].sort()).toEqual(["LICENSE", "README.md", "dist", "package.json"]);
  });
});

test.each([
  ["@amk/kit", "THIRD-PARTY-NOTICES.txt", /^valibot [\d.]+ \(MIT\)\n\nMIT License/m],
  ["@amk/kit", "THIRD-PARTY-NOTICES.txt", /^web-tree-sitter /m],
  ["@amk/kit", "assets/grammars/LICENSES.txt", /^python\.wasm\.br: MIT/m],
  ["@amk/codebase-memory", "THIRD-PARTY-NOTICES.txt", /^web-tree-sitter /m],
  ["@amk/codebase-memory", "assets/grammars/LICENSES.txt", /^python\.wasm\.br: MIT/m],
])("%s gives notice of what it bundles in %s", (name, file, notice) => {
  expect(String(execFileSync("tar", ["-xzOf", tarballOf(name), `package/dist/${file}`]))).toMatch(notice);
});

test.each(PACKAGES)("$name names its repository, and its README's links need no checkout", ({ name }) => {
  const read = (file: string) => String(execFileSync("tar", ["-xzOf", tarballOf(name), `package/${file}`]));
  expect(JSON.parse(read("package.json")).repository.directory).toBe(name.replace("@amk", "packages"));
  const links = read("README.md").match(/(?<=\]\()[^)\s]+/g);
  expect(links.filter((link) => !/^(https:|#)/.test(link) || link.includes("../"))).toEqual([]);
});
