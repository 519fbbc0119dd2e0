import { existsSync, lstatSync, renameSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import type { Route } from "../support/route.js";
import { faultsOf, FILLING, SERVING, tour, type Stop } from "../support/tour.js";
import { changedPaths, hashTree, scratchWorld } from "./world.js";

export const stopsOf = (...lines: string[]): Stop[] => lines.map((line) => ({ line }));

/** Reads what every skill has stored, then adds to it, then removes it. */
const VISIT: Stop[] = [
  ...SERVING,
  ...stopsOf("show Cart", "brief cart", "recall tax", "notes check", "notes for src/cart.ts", "drift"),
  ...stopsOf(
    "spec status tax",
    "spec check tax",
    "recap gaps",
    "recap show",
    "recap due",
    "tools search pdf",
  ),
  ...stopsOf("doctor", "usage", "backup shop.tar.gz"),
  // The test must not itself write through a link, so the stops' files are left out.
  ...FILLING.map(({ line, input }) => ({ line, input })).filter(({ line }) => !line.includes("{")),
  ...stopsOf("restore shop.tar.gz --yes", "forget --text tax --yes", "uninstall --purge --yes"),
];

export async function filledWorld(stops = FILLING) {
  const { world, route } = scratchWorld();
  expect(await faultsOf(route, stops)).toEqual([]);
  // A clone cannot bring `.git/amk`. It can bring the same data in `.agent/memory`, from where amk would move it in.
  for (const kind of ["session", "learning", "view"]) {
    const folder = world.path(`shop/.git/amk/${kind}`);
    if (existsSync(folder)) renameSync(folder, world.path(`shop/.agent/memory/${kind}`));
  }
  return { world, route, agent: world.path("shop/.agent"), beside: world.path("beside") };
}

/**
 * Runs the commands, which may refuse, and tells by times of access and by hashes whether any reached into `folder`.
 * Returns all that they printed.
 */
export async function expectUntouched(folder: string, route: Route, stops = VISIT) {
  const before = hashTree(folder);
  const paths = [...before.keys()];
  for (const path of paths) utimesSync(join(folder, path), 0, 1);
  const pathsRead = () =>
    paths.filter((path) => lstatSync(join(folder, path), { throwIfNoEntry: false })?.atimeMs);

  const readers = new Map<string, string>();
  let printed = "";
  for await (const { stop, output } of tour(route, stops)) {
    for (const path of pathsRead()) if (!readers.has(path)) readers.set(path, stop.line);
    printed += output;
  }
  expect(Object.fromEntries(readers)).toEqual({});
  expect(changedPaths(before, hashTree(folder))).toEqual([]);
  expect(pathsRead(), "hashing must show as reading on this disk").toEqual(paths);
  expect(printed, "the commands must be ones that amk knows").not.toMatch(
    /There is no command|has no option/,
  );
  return printed;
}
