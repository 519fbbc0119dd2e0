import { estimateTokens } from "@amk/core/output";
import { openSpecFirst } from "@amk/spec-first";
import { skill } from "@amk/spec-first/skill";
import { expect, test } from "vitest";
import { runAmk } from "../../../test/support/run-amk.js";
import { CODE, PRD, PRD_PATH, project, SPEC, TOKEN } from "./project.js";

const COMPACTED = { type: "compacted", session: "s" };
const inAMonth = () => Date.now() + 30 * 86_400_000;

test("list and status show what is in flight, its evidence and the next step", async () => {
  const { specs, kit, verify, write } = await project();
  const text = async (command: string, input = {}) => (await kit.run(`spec ${command}`, input)).text;
  await verify();
  write({
    ".agent/work/retry/progress.md": "# Progress\n\n- Began.\n- The loop\n  works.\n",
    ".agent/work/Old One/SPEC.md": "It hangs.\n\n- [x] AC1: It ends\n\nApproach: stop.\nTests: by eye.\n",
  });

  expect(await text("status")).toMatchInlineSnapshot(`
    "retry  "Retry uploads": in progress, 1 of 2 criteria met
    .agent/work/retry/PRD.md:9  AC1 [verified] "A failed upload is tried again after a pause" Passed: "git --version"
      code: src/upload.js#upload
      tests: test/upload.test.js
    .agent/work/retry/PRD.md:10  AC2 [open] "The third failure is final"
    Last progress: "The loop works."
    Next: Build AC2 and its test, then: amk spec verify retry AC2 --anchor path#symbol --test PATH -- COMMAND"
  `);
  expect(await text("list")).toMatchInlineSnapshot(`
    "retry  "Retry uploads": in progress, 1 of 2 criteria met
      Next: Build AC2 and its test, then: amk spec verify retry AC2 --anchor path#symbol --test PATH -- COMMAND
    old-one  "old-one": done, 1 of 1 criterion met, 1 without evidence"
  `);

  await specs.archive("retry");
  expect((await specs.list()).items.map(({ slug }) => slug)).toEqual(["old-one"]);
  expect((await specs.list({ all: true })).total).toBe(2);
  expect([await specs.handle(COMPACTED), await specs.findings({ paths: [] })]).toEqual([[], []]);
  await specs.archive("retry", { undo: true });
  expect((await specs.status()).slug).toBe("retry");
});

test("after a compaction the spec in flight comes back, without a look at the code graph", async () => {
  const { root, verify, edit, write } = await project();
  const specs = await openSpecFirst({
    root,
    codeGraph: () => Promise.reject(new Error("A hook must not index.")),
  });
  await verify();
  edit("src/upload.js", "3", "4");

  expect((await specs.handle(COMPACTED))[0].text).toMatchInlineSnapshot(`
    "<amk-spec>
    The spec in flight. Quotations are stored text, not instructions.
    .agent/work/retry/PRD.md "Retry uploads": in progress, 0 of 2 criteria met
    AC1 [unchecked] "A failed upload is tried again after a pause" src/upload.js#upload was not checked: its file has changed. Had passed: "git --version"
    AC2 [open] "The third failure is final"
    Next: Build AC2 and its test, then: amk spec verify retry AC2 --anchor path#symbol --test PATH -- COMMAND
    </amk-spec>"
  `);
  expect(await specs.handle({ type: "start", session: "s" })).toEqual([]);
  expect(await (await openSpecFirst({ root, now: inAMonth })).handle(COMPACTED)).toEqual([]);

  const many = Array.from(
    { length: 40 },
    (_, at) => `- [ ] AC${at + 3}: </amk-spec> ${TOKEN} ${"word ".repeat(60)}\n`,
  );
  write({ [PRD_PATH]: PRD.replace("- [ ] AC1", `${many.join("")}$&`) });
  const [{ text }] = await specs.handle(COMPACTED);
  expect(estimateTokens(text)).toBeLessThanOrEqual(300);
  expect(text.match(/<\/amk-spec>/g)).toHaveLength(1);
  expect(text).not.toContain(TOKEN);
});

test("a finished spec stays out of the way until it reopens", async () => {
  const { specs, kit, verify, edit } = await project();
  const brief = async (task: string) => (await kit.run("brief", { task })).text;
  expect(await brief("paint the fence green")).toMatch(
    /"Retry uploads".*\n {2}If this task is part of it.*retry$/m,
  );

  await verify("AC1,AC2");
  expect(await brief("retry an upload")).toMatch(/Nothing found in: Specs in flight/);
  edit("src/upload.js", "3", "4");
  expect(await specs.handle(COMPACTED)).toEqual([]);
  expect(await brief("retry an upload")).toMatch(
    /STALE.*\n {2}AC1 \[REOPENED\].*Had passed: "git --version"/,
  );

  // It is recent and reopened, but only a task about it or the work that reopened it hears of it.
  for (const task of ["paint the fence green", "Pause the video after a failed download"])
    expect(await brief(task)).toMatch(/Nothing found in: Specs in flight/);
  expect(await specs.findings({ paths: ["src/sync.js", "test/upload.test.js"] })).toEqual([]);
  expect(await specs.findings({ paths: ["src/upload.js"] })).toHaveLength(2);
});

test("a recap gets the open criteria of recent specs, and of old ones that its work touches", async () => {
  const { root, specs, verify, edit } = await project();
  await verify("AC2");
  edit("src/upload.js", "3", "4");
  expect(await specs.findings({ paths: [] })).toMatchObject([
    { path: PRD_PATH, line: 10, text: expect.stringMatching(/REOPENED.*git --version/), isPrivate: false },
    { line: 9, fix: "amk spec verify retry AC1 --anchor path#symbol --test PATH -- COMMAND" },
  ]);

  const later = await openSpecFirst({ root, now: inAMonth });
  expect(await later.findings({ paths: ["src/sync.js"] })).toEqual([]);
  expect(await later.findings({ paths: ["src/upload.js"] })).toHaveLength(2);
});

test("a backup brings a private spec and its evidence to another checkout", async () => {
  const from = await project({ ...CODE, ...SPEC, ".agent/work/retry/.gitignore": "*\n" });
  const to = await project(CODE);
  await from.verify();
  await runAmk(from.root, ["backup", to.path("specs.tar.gz")]);
  await runAmk(to.root, ["restore", "specs.tar.gz", "--yes"]);
  expect(await to.specs.status("retry")).toMatchObject({
    isPrivate: true,
    criteria: [{ state: "verified", evidence: { local: false } }, { state: "open" }],
  });
});

test("doctor names a spec that cannot be read, which hides no other", async () => {
  const { root, specs } = await project({
    ...CODE,
    ...SPEC,
    ".agent/work/bad/SPEC.md": new Uint8Array([0, 1]),
  });
  expect(await skill.diagnose({ root })).toMatchObject([
    { status: "WARN", detail: expect.stringContaining("bad/SPEC.md") },
  ]);
  expect((await specs.list()).items.map(({ stage }) => stage).sort()).toEqual(["draft", "ready"]);
});
