import { readdirSync, statSync } from "node:fs";
import { composeSkills, SKILL_API_VERSION } from "@amk/core";
import { openTools } from "@amk/core/tools";
import { openDevRecap } from "@amk/dev-recap";
import { skill } from "@amk/dev-recap/skill";
import { describe, expect, test } from "vitest";
import { scratchFolder } from "../../../test/support/scratch.js";
import { project, TOKEN } from "./project.js";

const FOLDER = ".git/amk/learning";

describe("a recorded recap", () => {
  test("always has its assumptions, and outlives the diff", async () => {
    const { write, commit, text, recap, warnings, git } = await project({ "a.py": "x = 1\n" });
    write({ "a.py": "x = 2\n" });
    expect(await text("recap record", { summary: `Doubles x. It uses ${TOKEN}` })).toMatch(
      /^Recorded \S+ {2}"Doubles x" {2}1 file since .*\nAssumptions and diversions: none$/,
    );
    expect(warnings).toEqual([expect.stringContaining("looks like a secret")]);
    expect(git("status", "--porcelain")).toBe(" M a.py\n");
    commit();

    const { id, summary } = await recap.show();
    expect(summary).toBe("Doubles x. It uses [REDACTED]");
    expect(await text("recap show", { id: id.slice(-6) })).toContain(
      "Assumptions and diversions: none\nVerified: nothing stated\na.py  modified +1 -1",
    );
    expect(await text("recap show", { format: "pr" })).toContain("## Assumptions and diversions\n\nNone.");
    expect(await text("recap remove", { id })).toContain("This would delete");
    expect(await text("recap remove", { id, yes: true })).toContain(`Deleted ${id}`);
    await expect(recap.show()).rejects.toMatchObject({ code: "recap_not_found" });
    await expect(recap.record({ summary: " \n" })).rejects.toMatchObject({ code: "invalid_input" });
  });

  test("does not repeat a summary that is all in the pull request's title", async () => {
    const { write, text } = await project({});
    write({ "a.txt": "a" });
    expect(await text("recap record", { summary: "Adds a.", format: "pr" })).toMatch(
      /^# Adds a\n\n## Changes/,
    );
  });

  test("makes a pull request in which the repository's text is inert, and nothing is private", async () => {
    const gather = async () => [{ path: "a.py", line: 1, text: "my own note", isPrivate: true }];
    const personal = {
      apiVersion: SKILL_API_VERSION,
      name: "x",
      operations: [],
      findings: { kind: "mine", gather },
      open: async () => ({ close() {} }),
    };
    const { write, text } = await project({}, { skills: [personal] });
    write({ "`a`.py": "# TODO: ask @team <img>\n", ".env": "A=1\n" });
    const input = {
      title: "Add a",
      summary: "Run:\n```sh\nmake",
      assumption: ["UTC,\nalways."],
      verified: ["make: passed"],
    };
    expect(await text("recap record", { ...input, format: "pr" })).toBe(`# Add a

Run:
\`\`\`sh
make
\`\`\`

## Changes, in reading order

1. \`\` \`a\`.py \`\` (added, +1 −0)
2. \`.env\` (added)

## Verification

- make: passed

## Assumptions and diversions

- UTC, always.

## Worth a look

- New TODOs: \`\` \`a\`.py:1 \`\` \`"# TODO: ask @team <img>"\`

1 lead can be seen only with \`amk recap gaps\`.

Not checked: dangling-import, dangling-use, stale-generated, missing-translation, untested, unindexed.`);
  });
});

describe("topics", () => {
  test("come due by FSRS, the shakiest first, and later each time that they are understood", async () => {
    const { recap, clock } = await project({}, { git: false });
    const dueOn = async (topic: string, result: string) =>
      (await recap.quiz({ topic, result })).dueAt.slice(0, 10);
    const due = async () => (await recap.due()).items.map(({ topic }) => topic);
    expect([
      await dueOn("c", "understood"),
      await dueOn("b", "partial"),
      await dueOn("a", "confused"),
    ]).toEqual(["2026-03-13", "2026-03-12", "2026-03-11"]);
    expect(await due()).toEqual([]);
    clock.date = "2026-03-13";
    expect(await due()).toEqual(["a", "b", "c"]);
    expect(await dueOn(" C ", "understood")).toBe("2026-03-27");
    expect(await recap.forget("A", { dryRun: true })).toEqual({ total: 1 });
    expect(await recap.forget("A")).toEqual({ total: 1 });
    expect(await due()).toEqual(["b"]);
    clock.date = "2026-01-01";
    expect((await recap.due({ all: true })).total).toBe(2);
    await expect(recap.quiz({ topic: "a", result: "good" })).rejects.toMatchObject({ code: "invalid_input" });
  });

  test("come due when their code changes its meaning, until they are asked again", async () => {
    const { write, text } = await project({ "a.py": "def limit():\n    return 90\n" }, { graph: true });
    await text("recap quiz", { topic: "refund window", result: "understood", anchor: ["a.py#limit"] });
    expect(await text("recap quiz", { topic: "limit", result: "understood" })).toContain(
      "or when a.py#limit changes",
    );
    write({ "a.py": "x = 1\ndef limit( ):  # days\n    return 90\n" });
    expect(await text("recap due")).toMatch(/^Nothing is due/);
    write({ "a.py": "def limit():\n    return 30\n" });
    await text("recap quiz", { topic: "limit", result: "partial" });
    expect(await text("recap due")).toMatch(
      /^"refund window" {2}its code changed; understood on \S+\n {2}a.py#limit has changed$/,
    );
    await expect(
      text("recap quiz", { topic: "t", result: "partial", anchor: ["../x"] }),
    ).rejects.toMatchObject({ code: "invalid_anchor" });
  });
});

describe("what is the developer's own", () => {
  test("familiarity is asked for at a repository's first recap, whichever worktree that is in", async () => {
    const { recap, git, kit, text, write } = await project({ "a.md": "a\n" });
    const question = "amk recap familiarity";
    expect(await kit.hook({ type: "start", session: "s" })).toEqual([]);
    expect(await text("recap")).not.toContain(question);
    write({ "a.md": "b\n" });
    expect((await kit.run("recap", {})).data).toMatchObject({ total: 1 });
    expect(await text("recap")).toContain(question);
    expect(await text("recap")).not.toContain(question);

    const linked = scratchFolder().path("linked");
    git("worktree", "add", "-q", linked);
    const other = await openDevRecap({ root: linked });
    expect((await other.firstRecap())()).toBe(false);
    await other.setFamiliarity("new");
    expect(await recap.familiarity()).toBe("new");

    const answered = await project({ "a.md": "a\n" });
    await answered.recap.setFamiliarity("some");
    answered.write({ "a.md": "b\n" });
    expect(await answered.text("recap")).not.toContain(question);
  });

  test("is not shared, nor backed up unasked, nor readable by others", async () => {
    const { root, recap, path } = await project({ "a.md": "a\n" });
    await recap.setFamiliarity("veteran");
    const { tools } = await openTools({ root, skills: [skill], tools: ["all"], shared: true });
    expect(tools.map(({ name }) => name)).toEqual(["recap", "recap_gaps"]);
    const shared = composeSkills({ root, skills: [skill], shared: true });
    expect((await shared.run("recap", {})).text).not.toContain("knows this code");
    await expect(shared.run("recap due", {})).rejects.toMatchObject({ kind: "refusal" });

    expect((await skill.privateData({ root })).filter((each) => !each.optional)).toMatchObject([
      { name: "recaps" },
    ]);
    expect(statSync(path(`${FOLDER}/familiarity/level.json`)).mode & 0o077).toBe(0);
  });

  test("is not trusted if git tracks it", async () => {
    const { recap, text, root } = await project({
      ".agent/memory/learning/familiarity/level.json": '{"version":1,"level":"new"}',
    });
    await expect(recap.quiz({ topic: "t", result: "partial" })).rejects.toMatchObject({
      code: "store_tracked",
    });
    expect(await text("recap")).toMatch(/^Nothing has changed/);
    expect(await skill.diagnose({ root })).toMatchObject([{ status: "FAIL" }]);
  });

  test("survives writers at once and a damaged file, and a newer format is refused untouched", async () => {
    const { recap, write, read, path, warnings } = await project({});
    await Promise.all(Array.from({ length: 5 }, () => recap.quiz({ topic: "t", result: "partial" })));
    expect(readdirSync(path(`${FOLDER}/quizzes`))).toHaveLength(5);
    write({ [`${FOLDER}/quizzes/torn.json`]: "{", [`${FOLDER}/familiarity/level.json`]: '{"version":2}' });
    expect((await recap.due({ all: true })).items).toMatchObject([{ quizzes: 5 }]);
    expect(warnings).toEqual([expect.stringContaining("torn.json is damaged")]);
    await expect(recap.setFamiliarity("new")).rejects.toMatchObject({ code: "newer_format" });
    expect(read(`${FOLDER}/familiarity/level.json`)).toBe('{"version":2}');
  });
});
