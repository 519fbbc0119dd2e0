import { execFileSync } from "node:child_process";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { checkout } from "../../test/support/run-amk.js";
import { scratchFolder } from "../../test/support/scratch.js";
import { SHOP } from "../../test/support/shop.js";
import { consumer, tarballOf } from "./support/consumer.js";

function expectToIndex(project) {
  expect(project.amk("index")).toContain("4 files");
  expect(project.amk("callers", "Cart.total")).toContain("src/cli.ts:5  checkout");
}

test("the kit installs from its tarball, and indexes a repository", () => {
  const project = consumer(SHOP);
  project.npm("install", "--ignore-scripts", tarballOf("@amk/kit"));
  expectToIndex(project);
});

test("the kit installs from a git URL, and indexes a repository", () => {
  // A repository of the files as they are now, whether they are committed or not.
  const origin = scratchFolder();
  const listing = ["ls-files", "-z", "--cached", "--others", "--exclude-standard"];
  const paths = execFileSync("git", listing, { cwd: checkout, encoding: "utf8" }).split("\0");
  for (const path of paths.filter(Boolean)) cpSync(join(checkout, path), origin.path(path));
  origin.git("init", "--quiet");
  origin.commit();

  const project = consumer(SHOP);
  project.npm("install", `git+${pathToFileURL(origin.root).href}`);
  expectToIndex(project);
});

test("packages install from their tarballs, with no registry that has amk", () => {
  const project = consumer({ ...SHOP, ".npmrc": "" });
  project.npm(
    "install",
    "--ignore-scripts",
    ...["@amk/core", "@amk/cli", "@amk/codebase-memory"].map(tarballOf),
  );
  expectToIndex(project);
});
