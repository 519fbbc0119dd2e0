import { copyFileSync, cpSync, existsSync, renameSync, rmSync, statSync } from "node:fs";
import { dirname } from "node:path";
import { setTimeout } from "node:timers/promises";
import { expect, test } from "vitest";
import { runAmk } from "../support/run-amk.js";
import { scratchFolder, scratchRepository } from "../support/scratch.js";
import { amk, filesHolding, open, STORE, textsIn } from "./support.js";

test(
  "no private word lies in the working tree, so cleaning and stashing leave the memory",
  { tags: "slow" },
  async () => {
    const app = scratchRepository({ "a.js": "export const a = 1;\n" });
    app.write({ "a.js": "export const a = 2;\n" });
    await amk(app.root, "remember", "The zebra lives on staging");
    await amk(app.root, "recap", "record", "--summary", "Fed the zebra");
    expect(filesHolding(app.root, "zebra").filter((path) => !path.startsWith(".git/amk/"))).toEqual([]);
    expect(statSync(app.path(".git/amk")).mode & 0o077).toBe(0);

    app.git("stash", "--all");
    app.git("clean", "-ffdx");
    expect(await textsIn(app.root)).toEqual(["The zebra lives on staging"]);
    expect(await amk(app.root, "recap", "show")).toContain("Fed the zebra");
  },
);

test("worktrees share one memory, which outlives them, and a root in a subfolder has its own", async () => {
  const app = scratchRepository({ "web/a.js": "" });
  const linked = scratchFolder().path("linked");
  app.git("worktree", "add", "--quiet", linked);
  await (await open({ root: linked })).remember("shared");
  await (await open({ root: `${linked}/web` })).remember("web only");
  app.git("worktree", "remove", "--force", linked);
  expect([await textsIn(app.root), await textsIn(app.path("web"))]).toEqual([["shared"], ["web only"]]);
});

test("a .git file that points at another project's repository does not reach its memory", async () => {
  const other = scratchRepository();
  await (await open({ root: other.root })).remember("theirs");
  const archive = scratchFolder({ ".git": `gitdir: ${other.path(".git")}\n` });
  await (await open({ root: archive.root })).remember("ours");
  expect([await textsIn(archive.root), await textsIn(other.root)]).toEqual([["ours"], ["theirs"]]);
});

test("without git, the memory follows its folder when it moves or becomes a repository, and not a copy", async () => {
  const area = scratchFolder({ "first/a.js": "" });
  await amk(area.path("first"), "remember", "The zebra lives on staging");
  expect(filesHolding(area.root, "zebra")).toEqual([]);

  cpSync(area.path("first"), area.path("copy"), { recursive: true });
  expect(await textsIn(area.path("copy"))).toEqual([]);
  renameSync(area.path("first"), area.path("second"));
  expect(await amk(area.path("second"), "recall", "zebra")).toContain("staging");
  area.git("init", "--quiet", "second");
  expect(await textsIn(area.path("second"))).toEqual(["The zebra lives on staging"]);
  expect(filesHolding(process.env.AMK_HOME, "zebra")).toEqual([]);
});

const REPLACEMENTS = {
  "its folder is deleted": (store) => (rmSync(dirname(store), { recursive: true }), []),
  "its file is deleted": (store) => (rmSync(store), []),
  "its log is deleted": (store) => (rmSync(`${store}-wal`), rmSync(`${store}-shm`), ["first"]),
  "another is moved over it": (store, other) => (renameSync(other, store), ["other"]),
  "another is copied over it": (store, other) => (copyFileSync(other, store), ["other"]),
};

test.each(Object.entries(REPLACEMENTS))("an open engine loses no write after %s", async (_name, replace) => {
  const [app, other] = [scratchRepository(), scratchRepository()];
  await amk(other.root, "remember", "other");
  const warnings = [];
  const memory = await open({ root: app.root, onWarning: (warning) => warnings.push(warning) });
  await memory.remember("first");
  while (statSync(app.path(`${STORE}-wal`)).size > 0) await setTimeout(10);

  const kept = replace(app.path(STORE), other.path(STORE));
  await memory.remember("second");
  expect(warnings).toEqual([expect.stringMatching(/was (deleted|replaced)/)]);
  const { items } = JSON.parse(await amk(app.root, "session", "list", "--json"));
  expect(items.map(({ text }) => text).sort()).toEqual([...kept, "second"]);
});

test(
  "a purge deletes the private data, and an uninstall names where it stays",
  { tags: "slow" },
  async () => {
    const app = scratchRepository({ "a.js": "" });
    await amk(app.root, "init", "--yes");
    await amk(app.root, "remember", "The zebra lives on staging");
    expect(await amk(app.root, "uninstall")).toContain("Kept .git/amk");
    await amk(app.root, "uninstall", "--purge", "--yes");
    expect(existsSync(app.path(".git/amk"))).toBe(false);
  },
);

test("an export is hidden from git, or refused where it cannot be", async () => {
  const app = scratchRepository({ "web/.gitignore": "!kept.jsonl\n" });
  await amk(app.root, "remember", "The zebra lives on staging");
  expect(await amk(app.path("web"), "session", "export", "my [1] *.jsonl")).toContain("info/exclude");
  expect((await runAmk(app.path("web"), ["session", "export", "kept.jsonl"])).status).toBe(3);
  expect(app.git("status", "--porcelain")).toBe("");
});

test("a sparse checkout that leaves the settings out does not turn capture on", async () => {
  const app = scratchRepository({ ".agent/amk.json": '{ "session": { "capture": false } }', "web/a.js": "" });
  app.git("sparse-checkout", "set", "web");
  const memory = await open({ root: app.root });
  await memory.handle({ type: "prompt", session: "s", text: "Where does the zebra live on staging?" });
  expect([existsSync(app.path(".agent/amk.json")), await textsIn(app.root)]).toEqual([false, []]);
});
