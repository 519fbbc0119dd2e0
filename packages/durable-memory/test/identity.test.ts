import { mkdirSync, readdirSync, renameSync } from "node:fs";
import { openDurableMemory } from "@amk/durable-memory";
import { skill } from "@amk/durable-memory/skill";
import { expect, onTestFinished, test, vi } from "vitest";
import { scratchFolder } from "../../../test/support/scratch.js";

const HAZARD = { kind: "hazard", title: "Never call this twice", scope: "personal", anchors: ["index.js"] };

/** One user's machine, with repositories in any of its folders. */
function machine() {
  const disk = scratchFolder();
  const notesIn = (path: string) => openDurableMemory({ root: disk.path(path), home: disk.path("home") });
  const git = (path: string, ...args: string[]) => disk.git("-C", disk.path(path), ...args);
  function commit(path: string, ...flags: string[]) {
    git(path, "add", "--all");
    git(path, "commit", "--quiet", "--allow-empty", "--message", `${path} ${flags.join(" ")}`, ...flags);
  }
  function create(path: string, { history = true, isRepository = true } = {}) {
    disk.write({ [`${path}/index.js`]: "1" });
    if (isRepository) git(path, "init", "--quiet");
    if (isRepository && history) commit(path);
  }
  const applies = async (path: string) => (await (await notesIn(path)).for("index.js")).total === 1;
  const addIn = async (path: string) => (await notesIn(path)).add(HAZARD);
  return { ...disk, notesIn, git, commit, create, applies, addIn };
}

test.each([{}, { history: false }, { isRepository: false }])(
  "a personal note does not apply in another project of the same name: %j",
  async (kind) => {
    const { create, addIn, applies, notesIn } = machine();
    create("acme/api", kind);
    create("globex/api", kind);
    await addIn("acme/api");
    expect([await applies("acme/api"), await applies("globex/api")]).toEqual([true, false]);

    const other = await notesIn("globex/api");
    expect(await other.handle({ type: "touch", session: "s", files: ["index.js"], action: "edit" })).toEqual(
      [],
    );
    expect((await other.list({ repo: "api" })).total).toBe(0);
    const [{ id }] = (await other.list()).items;
    await expect(other.promote(id)).rejects.toThrow("another repository named api");
  },
);

test("nor in an unrelated repository that later takes the folder's place", async () => {
  const { create, addIn, applies, remove, commit } = machine();
  create("api");
  await addIn("api");
  remove("api");
  create("api", { history: false });
  commit("api", "--no-verify");
  expect(await applies("api")).toBe(false);
});

test("it follows the project into worktrees, clones of any name or depth, and a new folder", async () => {
  const { create, commit, addIn, applies, git, path, notesIn } = machine();
  create("api");
  commit("api");
  await addIn("api");
  git("api", "worktree", "add", "--quiet", path("feature"));
  git(".", "clone", "--quiet", "api", "copy");
  git(".", "clone", "--quiet", "--depth=1", `file://${path("api")}`, "shallow");
  for (const folder of ["feature", "copy", "shallow"])
    expect([folder, await applies(folder)]).toEqual([folder, true]);
  expect((await (await notesIn("copy")).list({ repo: "copy" })).total).toBe(1);

  mkdirSync(path("archive"));
  renameSync(path("api"), path("archive/old"));
  expect(await applies("archive/old")).toBe(true);
});

test("one remote under two addresses is one project, and the note holds neither", async () => {
  const { create, addIn, applies, git, notesIn } = machine();
  const addresses = [
    "git@example.test:Acme/api.git",
    "https://me:pw@example.test/acme/api/",
    "git@example.test:globex/api",
  ];
  for (const [index, address] of addresses.entries()) {
    create(`${index}/api`);
    git(`${index}/api`, "remote", "add", "origin", address);
  }
  await addIn("0/api");
  expect([await applies("1/api"), await applies("2/api")]).toEqual([true, false]);
  const notes = await notesIn("0/api");
  expect(JSON.stringify(await notes.show((await notes.list()).items[0].id))).not.toContain("example.test");
});

test("it outlives git init, the first commit and a rewrite of the history", async () => {
  const { create, addIn, applies, commit, git } = machine();
  create("plain", { isRepository: false });
  await addIn("plain");
  git("plain", "init", "--quiet");
  expect(await applies("plain")).toBe(true);

  create("young", { history: false });
  await addIn("young");
  commit("young");
  commit("young", "--amend");
  expect(await applies("young")).toBe(true);
});

test("a note from 1.0.0 belongs to the repository in which its anchors are found current", async () => {
  const { create, applies, write, read, addIn, path, notesIn } = machine();
  create("acme/api");
  create("globex/api");
  write({ "globex/api/index.js": "2" });
  await addIn("acme/api");
  const file = `home/notes/${readdirSync(path("home/notes"))[0]}`;
  write({ [file]: read(file).replace(/^repo_ids:.*\n(?: .*\n)*/m, "") });
  expect(read(file)).not.toContain("repo_ids");
  const touch = { type: "touch", session: "s", files: ["index.js"], action: "edit" } as const;
  expect(await applies("globex/api")).toBe(false);
  expect(await (await notesIn("globex/api")).handle(touch)).toEqual([]);
  expect(await (await notesIn("acme/api")).handle(touch)).toHaveLength(1);
  write({ "acme/api/index.js": "3" });
  expect([await applies("acme/api"), await applies("globex/api")]).toEqual([true, false]);
});

test("an emptied note fails the check", async () => {
  const { create, write, notesIn } = machine();
  create("api");
  write({ "api/.agent/notes/rule.md": "" });
  expect(await (await notesIn("api")).check()).toMatchObject({ ok: false });
});

test("a note from 1.0.0 that nothing ties to this project is listed as unclaimed until it is confirmed", async () => {
  const { create, applies, write, path } = machine();
  create("acme/api");
  create("globex/api");
  write({
    "home/notes/old.md": "---\nid: old\nkind: hazard\ntitle: Old\nrepos: [api]\nanchors: [index.js]\n---\n",
  });
  const warnings: string[] = [];
  const notes = await openDurableMemory({
    root: path("acme/api"),
    home: path("home"),
    onWarning: (text) => warnings.push(text),
  });
  expect([(await notes.for("index.js")).total, await applies("globex/api")]).toEqual([0, false]);
  expect(warnings).toEqual([expect.stringContaining("amk notes confirm old")]);
  expect((await notes.list()).items).toMatchObject([{ id: "old", unclaimed: true }]);
  expect((await notes.check({ scope: "personal" })).items).toContainEqual(
    expect.objectContaining({ rule: "not-checked" }),
  );
  await notes.confirm(["old"]);
  expect([await applies("acme/api"), await applies("globex/api")]).toEqual([true, false]);
});

test("doctor warns of a live note from 1.0.0 until this project has claimed it", async () => {
  const { create, write, path, notesIn } = machine();
  create("api");
  create("web");
  const old = (id: string, more = "") =>
    `---\nid: ${id}\nkind: convention\ntitle: ${id}\nrepos: [api]\napplies_to: ["*.js"]\n${more}---\n`;
  write({ "home/notes/old.md": old("old"), "home/notes/past.md": old("past", "valid_until: 2020-01-01\n") });
  vi.stubEnv("AMK_HOME", path("home"));
  onTestFinished(() => void vi.unstubAllEnvs());
  const warnings = async (folder: string) =>
    (await skill.diagnose({ root: path(folder) })).filter(({ status }) => status !== "PASS");

  expect(await warnings("api")).toMatchObject([
    { status: "WARN", detail: expect.stringContaining("ties 1 personal note to") },
  ]);
  expect(await warnings("web")).toEqual([]);
  await (await notesIn("api")).confirm(["old"]);
  expect(await warnings("api")).toEqual([]);
});
