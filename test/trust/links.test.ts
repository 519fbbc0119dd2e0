import { lstatSync, mkdirSync, readFileSync, renameSync, symlinkSync, utimesSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { FILLING, tour } from "../support/tour.js";
import { changedPaths, hashTree, isThorough, pathsUnder, scratchWorld } from "./world.js";

const STOPS = [
  ...FILLING,
  ...[
    "brief tax",
    "recall staging",
    "notes check",
    "spec status tax",
    "spec radius tax",
    "recap list",
    "tools search pdf",
    "doctor",
    "usage",
    "backup shop.tar.gz",
    "uninstall --purge --yes",
  ].map((line) => ({ line })),
];
const WRITTEN_BY_USERS = {
  "shop/.agent/tools.json": "{}",
  "shop/.agent/templates/spec/PRD.md": "# {{title}}\n",
};

const LINKED: Record<string, (path: string, isFile: boolean) => boolean> = {
  "each entry of .agent": (path) => path.split("/").length === 1,
  "each entry of its folders": (path) => path.split("/").length === 2,
  "each file": (_path, isFile) => isFile,
};

test.runIf(isThorough).each(Object.entries(LINKED))("a link at %s leads amk nowhere", (_name, isLinked) => {
  const { world, route } = scratchWorld();
  expect([...tour(route, FILLING)].flatMap(({ fault }) => fault ?? [])).toEqual([]);
  world.write(WRITTEN_BY_USERS);

  // The targets are amk's own valid files, so that nothing but the link gives it cause to stop.
  const [agent, beside] = [world.path("shop/.agent"), world.path("beside")];
  for (const path of pathsUnder(agent).filter((entry) =>
    isLinked(entry, lstatSync(join(agent, entry)).isFile()),
  )) {
    mkdirSync(dirname(join(beside, path)), { recursive: true });
    renameSync(join(agent, path), join(beside, path));
    symlinkSync(join(beside, path), join(agent, path));
  }
  const before = hashTree(beside);
  const files = [...before.keys()].filter((path) => lstatSync(join(beside, path)).isFile());
  for (const path of files) utimesSync(join(beside, path), 0, 1);
  const filesRead = () => files.filter((path) => lstatSync(join(beside, path)).atimeMs > 0);

  const reads = new Map<string, string>();
  for (const { stop } of tour(route, STOPS)) {
    for (const path of filesRead()) if (!reads.has(path)) reads.set(path, stop.line);
  }
  expect(Object.fromEntries(reads)).toEqual({});
  readFileSync(join(beside, "canary"));
  expect(filesRead(), "this disk must record times of access").toEqual(["canary"]);
  expect(changedPaths(before, hashTree(beside))).toEqual([]);
});
