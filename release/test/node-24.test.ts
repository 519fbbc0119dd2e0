// Node 24 has a SQLite of its own, so there amk needs nothing that is built for a platform.
import { execFileSync } from "node:child_process";
import { cpSync, existsSync, readdirSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { offline } from "../../test/support/route.js";
import { scratchFolder, scratchRepository } from "../../test/support/scratch.js";
import { SHOP } from "../../test/support/shop.js";
import { ADD_ON, faultsOf, installGreeter, missingCommands, TOUR } from "../../test/support/tour.js";
import { consumer, PACKAGES, tarballOf } from "./support/consumer.js";

const node = process.env.AMK_TEST_NODE_24 ?? "";
const isSkipped = !node && !process.env.CI;
if (isSkipped) process.stderr.write("Skipped the tests on Node 24. Name its program in AMK_TEST_NODE_24.\n");

/** Runs every command in a new repository, with no network. */
async function expectToWorkOffline(entry: string, stops = TOUR) {
  expect(node, "AMK_TEST_NODE_24 must name Node 24's program").not.toBe("");
  expect(execFileSync(node, ["--version"], { encoding: "utf8" })).toMatch(/^v24\./);
  const home = scratchFolder({ "network.log": "" });
  const env = { HOME: home.root, USERPROFILE: home.root, AMK_HOME: home.path("amk") };
  const route = { entry, node, root: scratchRepository(SHOP).root, env };

  await installGreeter(route);
  expect(await missingCommands(route, stops)).toEqual([]);
  expect(await faultsOf(offline(route, home.path("network.log")), stops)).toEqual([]);
  expect(home.read("network.log")).toBe("");
}

function installWithoutOptional(...packages: string[]) {
  const project = consumer();
  project.npm("install", "--ignore-scripts", "--omit=optional", ...packages);
  expect(existsSync(project.path("node_modules/@photostructure/sqlite"))).toBe(false);
  return project;
}

describe.skipIf(isSkipped)(
  "on Node 24, without optional dependencies or a network, every command works",
  () => {
    test("in a plain copy of the installed kit", async () => {
      const project = installWithoutOptional(tarballOf("@amk/kit"));
      const laptop = scratchFolder();
      cpSync(project.path("node_modules/@amk/kit"), laptop.path("amk"), { recursive: true });
      project.remove("node_modules");
      // Unpacking the tarball by hand gives the same copy.
      execFileSync("tar", ["-xzf", tarballOf("@amk/kit")], { cwd: laptop.root });
      execFileSync("diff", ["-r", "package", "amk"], { cwd: laptop.root });
      laptop.remove("package");

      const files = readdirSync(laptop.root, { recursive: true, encoding: "utf8" });
      expect(files.filter((path) => /\.node$|node_modules/.test(path))).toEqual([]);
      await expectToWorkOffline(laptop.path("amk/dist/amk.js"));
    });

    test("in the separate packages", async () => {
      const project = installWithoutOptional(...PACKAGES.map(({ name }) => name));
      await expectToWorkOffline(project.path("node_modules/@amk/cli/dist/amk.js"), [...TOUR, ...ADD_ON]);
    });
  },
);
