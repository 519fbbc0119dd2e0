import { mkdirSync, statSync, truncateSync } from "node:fs";
import { expect } from "vitest";
import { kitEntry } from "../support/run-amk.js";
import { scratchFolder } from "../support/scratch.js";
import { runCapped } from "./capped.js";
import type { Padded, Trial } from "./limit.js";

export const HUGE = 3_000_000_000;
const BLANK_LINE = `${" ".repeat(79)}\n`;

function writePadded(folder, path: string, { start, size }: Padded) {
  folder.write({ [path]: size < HUGE ? start.padEnd(size, BLANK_LINE) : start });
  truncateSync(folder.path(path), size);
}

/** Runs the trial in a new project, and checks that it left the given files alone. */
export async function attempt({ files = {}, before = [], command, input, git, committed = {} }: Trial) {
  const folder = scratchFolder();
  const cwd = folder.path("project");
  mkdirSync(cwd);
  if (git) {
    folder.git("-C", cwd, "init", "--quiet");
    for (const [path, content] of Object.entries(committed)) folder.write({ [`project/${path}`]: content });
    folder.git("-C", cwd, "add", "--all");
    folder.git("-C", cwd, "commit", "--quiet", "--allow-empty", "--message", "Start");
  }
  for (const [path, content] of Object.entries(files)) {
    if (content.start === undefined) folder.write({ [`project/${path}`]: content });
    else writePadded(folder, `project/${path}`, content);
  }
  const stamps = () => Object.keys(files).map((path) => statSync(`${cwd}/${path}`).mtimeMs);
  const given = stamps();

  const options = {
    cwd,
    input,
    env: { AMK_HOME: folder.path("home"), AMK_DEBUG: command[0] === "hook" ? "1" : "" },
  };
  let id = "";
  const amk = (args: string[]) =>
    runCapped([kitEntry, ...args.map((each) => (each === "$ID" ? id : each))], options);
  for (const args of before) {
    const earlier = await amk([...args, "--json"]);
    expect(earlier).toMatchObject({ status: 0 });
    id = JSON.parse(earlier.output).id;
  }
  const result = await amk(command);
  expect(stamps()).toEqual(given);
  expect(result.output).not.toContain("This is a fault in amk");
  return result;
}
