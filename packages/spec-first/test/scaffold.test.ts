import { existsSync, mkdirSync, readdirSync, symlinkSync } from "node:fs";
import { openSpecFirst } from "@amk/spec-first";
import fc from "fast-check";
import { expect, test } from "vitest";
import { scratchFolder } from "../../../test/support/scratch.js";
import { project, TOKEN } from "./project.js";

test("writes a PRD and a TRD that git does not see, and that are no more than a draft", async () => {
  const { specs, git, read, findings } = await project({}, { git: true });
  const { created } = await specs.scaffold("retry-uploads");

  expect(created).toEqual([".agent/work/retry-uploads/PRD.md", ".agent/work/retry-uploads/TRD.md"]);
  expect(read(created[0])).toMatch(/^# Retry uploads\n/);
  expect(git("status", "--porcelain")).toBe("");
  expect(await specs.check("retry-uploads", { stage: "ready" })).toMatchObject({ ok: false, stage: "draft" });
  expect(await findings("retry-uploads")).toEqual([
    ...[5, 11, 15, 21, 27].map((line) => `PRD.md:${line} template-text`),
    ...[9, 13, 17, 21].map((line) => `TRD.md:${line} template-text`),
    "TRD.md:23 missing-section?",
  ]);
});

test("gives two Chinese titles two readable names, and overwrites nothing", async () => {
  const { specs, write, read } = await project({});
  expect((await specs.scaffold("添加用户登录")).slug).toBe("添加用户登录");
  expect((await specs.scaffold("修复 支付 超时")).slug).toBe("修复-支付-超时");

  write({ ".agent/work/添加用户登录/PRD.md": "我的" });
  const again = await specs.scaffold("添加用户登录", { lite: true, research: true, progress: true });
  expect(again.created.map((path) => path.split("/").at(-1))).toEqual(["research.md", "progress.md"]);
  expect(read(".agent/work/添加用户登录/PRD.md")).toBe("我的");
});

test("a lite spec is one file, and is ready once its four blanks are filled", async () => {
  const { specs, write, read } = await project({});
  const { created } = await specs.scaffold("typo", { lite: true, title: "Costs $& more" });
  expect(created).toEqual([".agent/work/typo/SPEC.md"]);

  write({ [created[0]]: read(created[0]).replace(/\{\{.*?\}\}/g, "Something in particular") });
  expect(await specs.check("typo", { stage: "ready" })).toMatchObject({
    ok: true,
    title: "Costs $& more",
    items: [],
  });
});

test("a project's own template is used, and its advice counts as unwritten until it is replaced", async () => {
  const template = `# {{title}} ({{slug}})

## Problem

> Keep this short.

Describe the problem
in a sentence.

## Wishes <!-- amk:criteria -->

- [ ] AC1: First wish

## Security

List the threats.
`;
  const { specs, edit, read, findings } = await project({ ".agent/templates/spec/prd.md": template });
  const [prd] = (await specs.scaffold("login")).created;
  const unwritten = async () => (await findings("login")).filter((each) => /^PRD.*template/.test(each));

  expect(read(prd)).toMatch(/^# Login \(login\)/);
  expect(await unwritten()).toEqual([7, 12, 16].map((line) => `PRD.md:${line} template-text`));
  edit(prd, "Describe the problem\nin a sentence.", "Nobody can log in.");
  edit(prd, "First wish", "A user logs in");
  edit(prd, "List the threats.", "Guessing.");
  expect(await unwritten()).toEqual([]);
  expect((await specs.status("login")).criteria).toMatchObject([{ id: "AC1", text: "A user logs in" }]);
});

test("a spec is shared by choice, and a shared reader sees no other", async () => {
  const { specs, root, git, write } = await project({}, { git: true });
  await specs.scaffold("mine");
  await specs.scaffold("ours");
  await specs.scaffold("ours", { share: true });
  write({ ".agent/amk.json": '{ "spec": { "share": true } }' });
  await specs.scaffold("theirs", { lite: true });
  await specs.scaffold("mine", { research: true });

  expect(git("status", "--porcelain", "-uall", ".agent/work").match(/\w+\/\w+\.md/g)).toEqual([
    "ours/PRD.md",
    "ours/TRD.md",
    "theirs/SPEC.md",
  ]);
  const shared = await openSpecFirst({ root, shared: true });
  expect((await shared.list()).items.map(({ slug }) => slug).sort()).toEqual(["ours", "theirs"]);
  await expect(shared.status("mine")).rejects.toMatchObject({ code: "spec_not_found" });
  await expect(shared.scaffold("mine")).rejects.toMatchObject({ code: "slug_taken" });
});

test("an empty folder becomes private too, and ignore rules that were edited are not removed", async () => {
  const { specs, path, write, read } = await project({});
  mkdirSync(path(".agent/work/mine"), { recursive: true });
  expect((await specs.scaffold("mine")).isPrivate).toBe(true);

  write({ ".agent/work/mine/.gitignore": "research.md\n" });
  await expect(specs.scaffold("mine", { share: true })).rejects.toMatchObject({ code: "file_edited" });
  expect(read(".agent/work/mine/.gitignore")).toBe("research.md\n");
});

test.each(["../up", "a/b", "a\\b", "..", ".git", "/abs", "", " ", "???", "NUL"])(
  "%j names no spec",
  async (name) => {
    const { specs, root } = await project({});
    await expect(specs.scaffold(name)).rejects.toMatchObject({ code: "invalid_slug" });
    await expect(specs.check(name)).rejects.toMatchObject({ code: "invalid_slug" });
    expect(readdirSync(root)).toEqual([]);
  },
);

test(
  "any name is refused, or gives one folder under .agent/work that its slug finds again",
  { tags: "slow" },
  async () => {
    const { specs, root } = await project({});
    const names = fc.oneof(
      fc.string({ unit: "grapheme", size: "+1" }),
      fc.string({ unit: "binary" }),
      fc.string(),
    );
    const property = fc.asyncProperty(names, async (name) => {
      const made = await specs.scaffold(name, { lite: true }).catch((error) => error.code);
      if (made === "invalid_slug") return;
      expect([...made.created, ...made.kept]).toEqual([`.agent/work/${made.slug}/SPEC.md`]);
      expect((await specs.status(made.slug)).slug).toBe(made.slug);
    });
    await fc.assert(property, { seed: 8, numRuns: 40, endOnFailure: true });
    expect(readdirSync(root)).toEqual([".agent"]);
  },
);

test("follows no link, and takes no secret for a name", async () => {
  const outside = scratchFolder();
  const { specs, path } = await project({ ".agent/work/keep": "" });
  symlinkSync(outside.root, path(".agent/work/out"));

  await expect(specs.scaffold("out")).rejects.toMatchObject({ code: "link_refused" });
  await expect(specs.scaffold(`rotate ${TOKEN}`)).rejects.toMatchObject({ code: "secret_refused" });
  expect(existsSync(outside.path("PRD.md"))).toBe(false);
  expect((await specs.list()).total).toBe(0);
});
