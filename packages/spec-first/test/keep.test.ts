import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { composeSkills } from "@amk/core";
import { openSpecFirst } from "@amk/spec-first";
import { skill as hookSkill } from "@amk/spec-first/hook-skill";
import { skill } from "@amk/spec-first/skill";
import { describe, expect, test } from "vitest";
import { kitEntry, runAmk } from "../../../test/support/run-amk.js";
import { scratchFolder } from "../../../test/support/scratch.js";
import { CODE, PRD, PRD_PATH, project, SPEC } from "./project.js";

const IGNORE_PATH = ".agent/work/retry/.gitignore";

async function withPrivateSpec({ git = true } = {}) {
  const made = await project(CODE, { git });
  await made.specs.scaffold("retry");
  made.write(SPEC);
  const hooks = composeSkills({ root: made.root, skills: [hookSkill] });
  return {
    ...made,
    hook: (event: object) => hooks.hook({ session: "one", ...event }),
    clean: () => (git ? made.git("clean", "-fdxq") : rmSync(made.path(".agent/work"), { recursive: true })),
    lost: async () => (await made.specs.list({ all: true })).lost,
  };
}

describe("a private spec that is gone", () => {
  test.each([true, false])("comes back with its evidence and attachments (git: %s)", async (git) => {
    const { specs, verify, clean, path, read, states, lost } = await withPrivateSpec({ git });
    const picture = Buffer.from([0xff, 0xfe, 0, 0x80]);
    writeFileSync(path(".agent/work/retry/sketch.png"), picture);
    await verify();
    const before = read(PRD_PATH);
    clean();

    expect(await lost()).toMatchObject([{ slug: "retry" }]);
    await specs.restore("retry");
    expect(read(PRD_PATH)).toBe(before);
    expect(readFileSync(path(".agent/work/retry/sketch.png"))).toEqual(picture);
    expect(await states()).toEqual(["verified", "open"]);
    expect([read(IGNORE_PATH), await lost()]).toEqual(["*\n", []]);
  });

  test.each([
    { type: "touch", action: "edit", files: [PRD_PATH] },
    { type: "touch", action: "read", files: ["src/sync.js"] },
    { type: "turn-end", text: "Done." },
    { type: "prompt", text: "clean up" },
    { type: "start" },
  ])("has the edit that a $type hook saw", async (event) => {
    const { specs, hook, clean, read } = await withPrivateSpec();
    expect(await hook(event)).toEqual([]);
    clean();
    await specs.restore("retry");
    expect(read(PRD_PATH)).toBe(PRD);
  });

  test("is offered wherever it would be missed, until it is discarded", async () => {
    const { specs, kit, hook, clean, root, lost } = await withPrivateSpec();
    await specs.list();
    clean();

    const offer = expect.stringContaining("amk spec restore");
    expect((await kit.run("spec list", {})).text).toEqual(offer);
    await expect(specs.status("retry")).rejects.toMatchObject({ code: "spec_not_found", hint: offer });
    await expect(specs.check()).rejects.toMatchObject({ hint: offer });
    expect(await hook({ type: "start" })).toMatchObject([{ text: offer }]);
    expect(await skill.diagnose({ root })).toContainEqual(
      expect.objectContaining({ status: "WARN", fix: offer }),
    );
    expect((await (await openSpecFirst({ root, shared: true })).list()).lost).toEqual([]);

    await specs.discard("retry");
    expect([await lost(), await hook({ type: "start" })]).toEqual([[], []]);
  });

  test("outlives a new spec with its slug, and replaces only untouched templates", async () => {
    const { specs, kit, clean, read, write } = await withPrivateSpec();
    await specs.list();
    clean();
    expect((await kit.run("spec scaffold", { slug: "retry", lite: true })).text).toContain(
      "amk spec restore retry",
    );
    await specs.restore("retry");
    expect((await specs.status("retry")).files).toEqual(Object.keys(SPEC));

    clean();
    await specs.scaffold("retry");
    write({ [PRD_PATH]: "# Other work\n" });
    await expect(specs.restore("retry")).rejects.toMatchObject({ code: "slug_taken" });
    await specs.restore("retry", { as: "earlier" });
    expect([read(PRD_PATH), read(".agent/work/earlier/PRD.md")]).toEqual(["# Other work\n", PRD]);
  });

  test("outlives a new spec in its emptied folder", async () => {
    const { specs, path, read } = await withPrivateSpec();
    await specs.list();
    for (const file of Object.keys(SPEC)) rmSync(path(file));
    await specs.scaffold("retry");
    await specs.restore("retry");
    expect(read(PRD_PATH)).toBe(PRD);
  });

  test("is kept apart for each worktree, and offered once that is removed", async () => {
    const { specs, git, read, lost } = await withPrivateSpec();
    const outside = scratchFolder();
    for (const name of ["a", "b"]) {
      git("worktree", "add", "-q", "--detach", outside.path(name));
      const theirs = await openSpecFirst({ root: outside.path(name) });
      await theirs.scaffold("retry");
      outside.write({ [`${name}/${PRD_PATH}`]: `# From ${name}\n` });
      await theirs.list();
    }
    expect(await lost()).toEqual([]);
    for (const name of ["a", "b"]) git("worktree", "remove", outside.path(name));

    await expect(specs.discard("retry")).rejects.toMatchObject({ code: "invalid_input" });
    const { id } = (await lost()).find(({ root }) => root === outside.path("a"));
    await specs.restore("retry", { id, as: "from-a" });
    expect([read(PRD_PATH), read(".agent/work/from-a/PRD.md")]).toEqual([PRD, "# From a\n"]);
    expect(await lost()).toMatchObject([{ root: outside.path("b") }]);
  });

  test("loses the words that the user has amk forget, and nothing else", async () => {
    const { specs, clean, root, read } = await withPrivateSpec();
    await specs.list();
    clean();
    expect(await skill.forget({ root, phrase: "dropped connection", dryRun: false })).toHaveLength(1);
    await specs.restore("retry");
    expect(read(PRD_PATH)).toBe(PRD.replace("dropped connection", "[forgotten]"));
  });

  test("is in a backup, which otherwise has no copies", { tags: "slow" }, async () => {
    const { specs, clean, root } = await withPrivateSpec();
    await specs.list();
    const [archives, clone] = [scratchFolder(), await project(CODE, { git: true })];
    const backUp = async (name: string) =>
      JSON.parse((await runAmk(root, ["backup", archives.path(name), "--json"])).stdout).items;
    expect(await backUp("before.tar.gz")).toMatchObject([{ name: "specs" }]);
    clean();
    expect(await backUp("after.tar.gz")).toMatchObject([{ name: "spec-copies" }]);

    await runAmk(clone.root, ["restore", archives.path("after.tar.gz"), "--yes"]);
    await clone.specs.restore("retry");
    expect(clone.read(PRD_PATH)).toBe(PRD);
  });

  test("is not restored from a copy that names a path outside its folder", async () => {
    const { specs, clean, path, root, lost } = await withPrivateSpec();
    await specs.list();
    clean();
    const [file] = readdirSync(path(".git/amk/specs/main"));
    const copy = join(root, ".git/amk/specs/main", file);
    writeFileSync(copy, readFileSync(copy, "utf8").replace('"path":"PRD.md"', '"path":"../../PRD.md"'));
    expect(await lost()).toEqual([]);
    expect(await skill.diagnose({ root })).toContainEqual(
      expect.objectContaining({ detail: expect.stringContaining("damaged") }),
    );
  });
});

test("a spec that was shared or renamed is not lost, even after later edits", async () => {
  const { specs, path, write, lost } = await withPrivateSpec();
  await specs.list();
  renameSync(path(".agent/work/retry"), path(".agent/work/again"));
  expect(await lost()).toEqual([]);
  await specs.scaffold("again", { share: true, progress: true });
  write({ ".agent/work/again/PRD.md": "# Edited\n" });
  expect(await lost()).toEqual([]);
});

describe("a spec's ignore file", () => {
  test.each(["", "\0\0"])("that holds %j is reported, and written again at the next use", async (content) => {
    const { specs, hook, write, git, root } = await withPrivateSpec();
    for (const use of [
      () => specs.scaffold("retry"),
      () => specs.list(),
      () => hook({ type: "turn-end", text: "" }),
    ]) {
      write({ [IGNORE_PATH]: content });
      expect(await skill.diagnose({ root })).toContainEqual(expect.objectContaining({ status: "FAIL" }));
      await use();
      expect(git("status", "--porcelain")).toBe("");
    }
  });

  test.each(["*.log\n", "research.md\n"])(
    "that holds only %j is not said to hide the spec",
    async (rules) => {
      const { specs, write, read, path } = await withPrivateSpec();
      write({ [IGNORE_PATH]: rules });
      expect(await specs.scaffold("retry")).toMatchObject({ isPrivate: false });
      expect([read(IGNORE_PATH), existsSync(path(PRD_PATH))]).toEqual([rules, true]);
    },
  );
});

test.each(["git clean -fdx", "git stash --all", "git worktree remove --force .", "rm -r .agent", undefined])(
  "an edit made through the shell is copied before the guard passes %j, and by any command",
  async (command) => {
    const { specs, root, clean, read } = await withPrivateSpec();
    const event = {
      hook_event_name: "PreToolUse",
      session_id: "s",
      cwd: root,
      tool_name: "Bash",
      tool_input: { command },
    };
    const args = command ? ["hook", "claude-code"] : ["usage"];
    execFileSync(process.execPath, [kitEntry, ...args], { cwd: root, input: JSON.stringify(event) });
    clean();
    await specs.restore("retry");
    expect(read(PRD_PATH)).toBe(PRD);
  },
);

test("among many specs, a hook still copies an edit, and a copy that has gone", async () => {
  const { hook, write, read, specs, clean, path } = await withPrivateSpec();
  for (let at = 0; at < 12; at++)
    write({ [`.agent/work/s${at}/SPEC.md`]: "First.", [`.agent/work/s${at}/.gitignore`]: "*\n" });
  const settle = async () => {
    for (let round = 0; round < 2; round++, await sleep(30)) await hook({ type: "prompt", text: "go on" });
    await hook({ type: "prompt", text: "go on" });
  };
  await settle();
  expect(existsSync(path(".agent/memory/hooks/kept-specs"))).toBe(true);
  write({ ".agent/work/s3/SPEC.md": "Later." });
  await settle();
  rmSync(path(".git/amk/specs"), { recursive: true });
  await hook({ type: "prompt", text: "go on" });
  clean();
  await specs.restore("s3");
  expect(read(".agent/work/s3/SPEC.md")).toBe("Later.");
});

test("forgetting a phrase leaves no list of specs that may hold it", async () => {
  const { root, path, write } = await project(CODE, { git: true });
  for (let at = 0; at < 12; at++)
    write({ [`.agent/work/s${at}/SPEC.md`]: "First.", [`.agent/work/s${at}/.gitignore`]: "*\n" });
  const hooks = composeSkills({ root, skills: [hookSkill] });
  for (let round = 0; round < 2; round++, await sleep(30))
    await hooks.hook({ type: "prompt", session: "one", text: "go on" });
  expect(existsSync(path(".agent/memory/hooks/kept-specs"))).toBe(true);
  await skill.forget({ root, phrase: "s11", dryRun: false });
  expect(existsSync(path(".agent/memory/hooks/kept-specs"))).toBe(false);
});
