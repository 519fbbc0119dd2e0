import { mkdirSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { startRegistry } from "../../packages/tool-provisioning/test/registry-server.js";
import { offline, runOn } from "../support/route.js";
import { ADD_ON, installGreeter, missingCommands, tour, TOUR, type Stop } from "../support/tour.js";
import { changedPaths, hashTree, isThorough, scratchWorld } from "./world.js";

// Unlike the kit, the workspace's CLI has the add-on.
const CLI = fileURLToPath(new URL("../../packages/cli/dist/amk.js", import.meta.url));
const AMK_FOLDERS = /^(shop\/\.agent|shop\/\.git\/amk|home\/amk)(\/|$)/;

test("the tour holds every command", async () => {
  const { route } = scratchWorld();
  expect(await missingCommands({ ...route, entry: CLI }, [...TOUR, ...ADD_ON])).toEqual([]);
  expect(await missingCommands(route, [])).toEqual(expect.arrayContaining(["map", "map write", "notes add"]));
});

test.runIf(isThorough)("an attempt to use the network is noticed", async ({ onTestFinished }) => {
  const { world, route } = scratchWorld();
  const registry = await startRegistry();
  onTestFinished(registry.close);
  await runOn(offline(route, world.path("log")), ["tools", "sync-policy", `https://${registry.host}/policy`]);
  expect(world.read("log")).toContain("connect by tools sync-policy");
});

test("every command works offline, and writes only where it says", { timeout: 900_000 }, async ({ skip }) => {
  if (!isThorough) console.warn("Skipped the slow trust tests. Set AMK_TEST_THOROUGH=1 to run them.");
  skip(!isThorough);
  const { world, route } = scratchWorld();
  world.write({ "network.log": "" });
  // npm makes this folder whenever it starts. It must stay empty.
  mkdirSync(world.path("home/.npm"));
  const faults: string[] = [];

  let before = hashTree(world.root);
  function lookAround({ line, writes }: Stop) {
    const after = hashTree(world.root);
    const isDeclared = (path: string) => path.startsWith("shop/") && writes?.test(path.slice("shop/".length));
    const strays = changedPaths(before, after).filter((path) => !AMK_FOLDERS.test(path) && !isDeclared(path));
    faults.push(...strays.map((path) => `amk ${line} changed ${path}`));
    before = after;
  }

  await installGreeter(route);
  lookAround({ line: "tools install" });
  const cutOff = offline(route, world.path("network.log"));
  for (const leg of [tour(cutOff), tour({ ...cutOff, entry: CLI }, ADD_ON)]) {
    for await (const { stop, fault } of leg) {
      if (fault) faults.push(fault);
      lookAround(stop);
    }
  }
  expect(world.read("network.log")).toBe("");
  expect(faults).toEqual([]);
});
