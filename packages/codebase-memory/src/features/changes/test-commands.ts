// The commands that run some test files.
import { existsSync, realpathSync } from "node:fs";
import { join, relative } from "node:path";
import { estimateTokens, printable, shellWord } from "@amk/core/output";
import { ProjectFiles } from "../../indexer/project-files.js";
import { FAMILIES } from "../../languages/catalog.js";
import { folderOf, isWithin, pathFrom } from "../../languages/paths.js";
import { asArgument, type TestRun, type TestedProject } from "../../languages/test-runner.js";
import { cached } from "../../model/lists.js";
import type { Model } from "../../model/model.js";
import { isCollected } from "../../model/suites.js";

export interface TestCommand {
  runner: string;
  /** For a POSIX shell. It leaves the shell in the folder where it was. */
  command: string;
  /** How many of the test files it runs. */
  files: number;
  /** In place of a long command: one that names folders, or nothing, and so runs other tests too. */
  wider?: string;
  /** Beside `wider`: a command for only the files that are nearest to the change. */
  nearest?: { command: string; files: number };
}

interface Test {
  path: string;
  distance: number;
}

export type TestPlanner = (
  model: Model,
  tests: readonly Test[],
  cwd: string,
) => { commands: TestCommand[]; withoutCommand: string[] };

/** The commands share this many tokens, and one that is longer than its share gets a wider form. */
const TOKENS = { all: 200, least: 40 };
/** The distances to try. Tests that are further from a change seldom check it, and those at 0 changed themselves. */
const NEAR = [3, 2, 1, 0];

export async function loadTestPlanner(): Promise<TestPlanner> {
  const finders = new Map(
    await Promise.all(FAMILIES.map(async ({ id, testRunner }) => [id, await testRunner?.()] as const)),
  );
  return (model, tests, cwd) => {
    const project = projectOf(model);
    const groups = new Map<string, { run: TestRun; files: (Test & { mustBeNamed?: boolean })[] }>();
    const withoutCommand: string[] = [];
    for (const { path, distance } of tests) {
      // A name that cannot be printed as it is would give a command for another file.
      const family = printable(path) === path && isCollected(model, path) && model.files.at(path)?.family;
      const run = family && finders.get(family)?.(path, project);
      if (!run) withoutCommand.push(path);
      else {
        const group = cached(groups, JSON.stringify([run.folder, run.program]), () => ({ run, files: [] }));
        group.files.push({ path: pathFrom(run.folder, path), distance, mustBeNamed: run.mustBeNamed });
      }
    }
    const share = Math.max(TOKENS.least, TOKENS.all / groups.size);
    const here = realpathSync.native(cwd);
    const commands = [...groups.values()].flatMap(({ run, files }) => {
      const folder = relative(here, join(model.root, run.folder)).replaceAll("\\", "/");
      const whole = commandFor(run, files, folder, share);
      const named = files.filter(({ mustBeNamed }) => mustBeNamed);
      if (!whole.wider || named.length === 0) return whole;
      // A wider command would miss these, so they get one of their own.
      const others = files.filter(({ mustBeNamed }) => !mustBeNamed);
      const own = commandFor(run, named, folder, Infinity);
      return others.length > 0 ? [own, commandFor(run, others, folder, share)] : own;
    });
    return { commands, withoutCommand };
  };
}

/** Many tests share their settings, so each file is read once. */
function projectOf({ root, listing }: Model): TestedProject {
  const files = new ProjectFiles(root, listing.files);
  const [texts, found] = [new Map<string, string | undefined>(), new Map<string, boolean>()];
  return {
    name: files.name,
    paths: files.paths,
    familyOf: (path) => files.familyOf(path),
    read: (path) => cached(texts, path, () => files.read(path)),
    has: (path) => cached(found, path, () => existsSync(join(root, path))),
  };
}

function commandFor(run: TestRun, tests: readonly Test[], folder: string, tokens: number): TestCommand {
  const files = tests.map(({ path }) => path);
  const written = (selection = run.selectAll ?? []) => {
    const line = [...run.program, ...selection].map(shellWord).join(" ");
    return folder === "" ? line : `(cd ${shellWord(asArgument(folder))} && ${line})`;
  };
  const fits = (command: string) => estimateTokens(command) <= tokens;
  const exact = { runner: run.runner, command: written(run.select?.(files)), files: files.length };
  if (fits(exact.command) || files.length === 1 || !run.select) return exact;

  const byFolders = widenings(files).map((folders) => written(run.selectFolders?.(folders)));
  const least = Math.min(...tests.map(({ distance }) => distance));
  const nearest = [...new Set(NEAR.map((most) => Math.max(least, most)))]
    .map((most) => tests.flatMap(({ path, distance }) => (distance <= most ? path : [])))
    .map((near) => ({ command: written(run.select?.(near)), files: near.length }))
    .find(({ command }) => fits(command));
  return { ...exact, wider: byFolders.find(fits) ?? written(), ...(nearest && { nearest }) };
}

/** Lists of folders that hold all the files, each with fewer levels than the last. */
function widenings(files: readonly string[]): string[][] {
  const homes = [...new Set(files.map(folderOf))];
  if (homes.includes("")) return [];
  const levels = Math.max(...homes.map((home) => home.split("/").length));
  return Array.from({ length: levels }, (_, dropped) => {
    const cut = [...new Set(homes.map((home) => home.split("/", levels - dropped).join("/")))];
    return cut.filter((folder) => !cut.some((other) => other !== folder && isWithin(folder, other)));
  });
}
