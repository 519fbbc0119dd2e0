import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { missingCommands, tour } from "../support/tour.js";
import { changedPaths, hashTree, isThorough, scratchWorld } from "./world.js";

const PRELOAD = `--require ${JSON.stringify(fileURLToPath(new URL("no-network.cjs", import.meta.url)))}`;
const AMK_FOLDERS = /^(shop\/\.agent|home\/amk)(\/|$)/;

test("the tour holds every command", () => {
  const { route } = scratchWorld();
  expect(missingCommands(route)).toEqual([]);
  expect(missingCommands(route, [])).toEqual(expect.arrayContaining(["map", "map write", "notes add"]));
});

test("every command works offline, and writes only where it says", ({ skip }) => {
  if (!isThorough) console.warn("Skipped the slow trust tests. Set AMK_TEST_THOROUGH=1 to run them.");
  skip(!isThorough);
  const { world, route } = scratchWorld();
  world.write({ "network.log": "" });
  const env = { ...route.env, NODE_OPTIONS: PRELOAD, NETWORK_LOG: world.path("network.log") };
  const wrapper = spawnSync("unshare", ["-rn", "true"]).status === 0 ? ["unshare", "-rn"] : [];

  const faults: string[] = [];
  let before = hashTree(world.root);
  for (const { stop, fault } of tour({ ...route, env, wrapper })) {
    if (fault) faults.push(fault);
    const after = hashTree(world.root);
    const isDeclared = (path: string) =>
      path.startsWith("shop/") && stop.writes?.test(path.slice("shop/".length));
    const strays = changedPaths(before, after).filter((path) => !AMK_FOLDERS.test(path) && !isDeclared(path));
    faults.push(...strays.map((path) => `amk ${stop.line} changed ${path}`));
    before = after;
  }
  expect(world.read("network.log")).toBe("");
  expect(faults).toEqual([]);
});
