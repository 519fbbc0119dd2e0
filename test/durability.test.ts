import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { runAmk } from "./support/run-amk.js";
import { scratchFolder, scratchRepository } from "./support/scratch.js";

const AMK = join(import.meta.dirname, "../dist/amk.js");

/** Loaded before amk. It logs what amk syncs and renames, and can end amk at the first rename of a note. */
const WATCHER = `
const fs = require("node:fs");
const { appendFileSync, openSync, fsyncSync, writeFileSync } = fs;
const log = (...words) => appendFileSync(process.env.WATCH_LOG, JSON.stringify(words) + "\\n");
const opened = new Map();
fs.openSync = (path, ...rest) => {
  const descriptor = openSync(path, ...rest);
  opened.set(descriptor, path);
  return descriptor;
};
fs.fsyncSync = (descriptor) => (fsyncSync(descriptor), log("sync", opened.get(descriptor)));
for (const name of ["renameSync", "linkSync"]) {
  const original = fs[name];
  fs[name] = (from, to) => {
    if (process.env.WATCH_KILL && to.includes(process.env.WATCH_KILL)) process.kill(process.pid, "SIGKILL");
    original(from, to);
    log("move", from, to);
  };
}
require("node:module").syncBuiltinESMExports();
`;

function watched() {
  const repository = scratchRepository({
    "a.js": "export const a = 1;\n",
    ".agent/work/ours/PRD.md": "# Ours\n",
  });
  const outside = scratchFolder({ "watcher.cjs": WATCHER });
  const run = (line: string, env = {}) => {
    outside.write({ log: "" });
    const { status, signal } = spawnSync(
      process.execPath,
      ["--require", outside.path("watcher.cjs"), AMK, ...line.split(" ")],
      {
        cwd: repository.root,
        env: { ...process.env, WATCH_LOG: outside.path("log"), ...env },
      },
    );
    return {
      status,
      signal,
      calls: outside
        .read("log")
        .split("\n")
        .filter(Boolean)
        .map((each) => JSON.parse(each)),
    };
  };
  return { ...repository, run };
}

describe.skipIf(process.platform === "win32")("a file that a command writes", { tags: "slow" }, () => {
  test.each([
    ["spec scaffold retry", ".agent/work/retry", "PRD.md"],
    ["spec scaffold retry", ".agent/work/retry", ".gitignore"],
    ["init --skills spec", ".agent", "amk-receipt.json"],
    ["backup kept/all.tar.gz", "kept", "all.tar.gz"],
    ["view --shared --no-open --out pages/view.html", "pages", "view.html"],
  ])("by %j is synced, then named, and then its new folder is synced", (line, folder, name) => {
    const { run, path, root } = watched();
    const { status, calls } = run(line);
    const at = calls.findIndex(([, , to]) => to === path(`${folder}/${name}`));
    expect([status, at >= 0]).toEqual([0, true]);
    expect(calls.slice(0, at)).toContainEqual(["sync", calls[at][1]]);
    expect(calls.slice(at)).toEqual(
      expect.arrayContaining([
        ["sync", path(folder)],
        ["sync", root],
      ]),
    );
  });

  test.each([
    ["notes add --kind decision --title Rule --body Words --anchor a.js", ".agent/notes"],
    ["spec scaffold retry", ".gitignore"],
    ["spec scaffold retry", "PRD.md"],
    ["init --skills spec", ".gitignore"],
    ["backup all.tar.gz", "all.tar.gz"],
  ])("by %j leaves nothing for git if amk is killed before %s has its name", async (line, target) => {
    const { run, git, root } = watched();
    expect(run(line, { WATCH_KILL: target }).signal).toBe("SIGKILL");
    git("add", "--all");
    expect(git("status", "--porcelain", "--untracked-files=all")).toBe("");
    expect((await runAmk(root, ["spec", "scaffold", "retry"])).stdout).toContain("Git ignores this spec");
  });
});
