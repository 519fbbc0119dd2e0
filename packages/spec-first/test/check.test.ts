import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { CODE, PRD, PRD_PATH, project, SPEC, TRD, TRD_PATH } from "./project.js";

const UNTICKED = ["PRD.md:9 unticked", "PRD.md:10 unticked"];
const withFiles = (prd: string | Uint8Array, trd: string | Uint8Array = TRD) =>
  project({ [PRD_PATH]: prd, [TRD_PATH]: trd });

test("tells ready to build from done, and fails for a stage that is not met", async () => {
  const { kit, write, findings } = await project();
  const passes = async (stage?: string) => (await kit.run("spec check", { slug: "retry", stage })).ok;
  expect(await findings()).toEqual(UNTICKED);
  expect([await passes("ready"), await passes()]).toEqual([true, false]);

  write({ [PRD_PATH]: PRD.replaceAll("[ ]", "[x]") });
  expect(await findings()).toEqual(["PRD.md:9 no-evidence?", "PRD.md:10 no-evidence?"]);
  expect((await kit.run("spec check", {})).text).toMatch(
    /Not checked: the design's citations.*\nPassed.*2 without evidence/,
  );

  write({ ".agent/amk.json": '{ "spec": { "requireEvidence": true } }' });
  expect([await passes("ready"), await passes()]).toEqual([true, false]);
});

test.each([
  ["an open question", "[x] How many tries? Three.", "[ ] How many tries?", "PRD.md:18 open-question"],
  ["a question with no box", "[x] How many tries? Three.", "The number of tries", "PRD.md:18 open-question"],
  ["a question in prose", "- [x] How many tries? Three.", "No retry on 404?", "PRD.md:18 open-question"],
  [
    "a choice",
    "[x] How many tries? Three.",
    "Do we (a) retry, or take plan A: stop?",
    "PRD.md:18 open-question",
  ],
  ["an answer to come", "[x] How many tries? Three.", "How many? Answer: TBD", "PRD.md:18 open-question"],
  ["a blank answer", "[x] How many tries? Three.", "How many?\n  - Answer:", "PRD.md:18 open-question"],
  ["a question asked anew", "[x] How many tries? Three.", "~~Why?~~ How many?", "PRD.md:18 open-question"],
  ["a check to come", /\[x\] Uploads.*/, "It is safe. Verified: not yet", "PRD.md:22 unverified-assumption"],
  ["a blank criterion", " The third failure is final", "", "PRD.md:10 template-text"],
  ["a labelled TODO", "Revert the commit.", "TODO: think of a way", "TRD.md:18 template-text"],
  [
    "a criterion elsewhere",
    "## Non-goals",
    "## Edge cases\n- AC3: It logs\n## Non-goals",
    "PRD.md:13 untested",
  ],
  ["a corrected criterion", "final\n", "final\n- [ ] ~~AC3: a~~ AC3: It logs\n", "PRD.md:11 untested"],
  ["a marked doubt", "whole upload.", "[NEEDS CLARIFICATION: which] upload.", "PRD.md:5 open-question"],
  ["an assumption", "[x] Uploads", "[ ] Uploads", "PRD.md:22 unverified-assumption"],
  ["one that starts with No", /\[x\] Uploads.*/, "No one else calls it", "PRD.md:22 unverified-assumption"],
  ["one about verifying", /\[x\] Uploads.*/, "Users are verified by mail", "PRD.md:22 unverified-assumption"],
  ["a TODO", "One dropped connection loses the whole upload.", "_TODO_", "PRD.md:5 template-text"],
  [
    "an empty problem",
    "One dropped connection loses the whole upload.",
    "<!-- x -->",
    "PRD.md:3 missing-section",
  ],
  ["no id", "final\n", "final\n- [ ] HTTP 429 is retried\n", "PRD.md:11 missing-id"],
  ["an id twice", "final\n", "final\n- [ ] ac-01: Again\n", "PRD.md:11 duplicate-id"],
  ["no test", "final\n", "final\n- [ ] AC10: It logs\n", "PRD.md:11 untested"],
  ["a test that is none", "`test/upload.test.js` fails always", "no test", "PRD.md:10 untested"],
  ["a test in an example", /- AC2: `.*/, "\n```\n- AC2: a test\n```", "PRD.md:10 untested"],
  ["no reason", ": too much for one call", "", "TRD.md:9 no-reason?"],
  ["an open fence", "Only the sync job.", "```\nlog", "TRD.md:22 unreadable"],
  ["a conflict", "Revert the commit.", "<<<<<<< ours\na\n=======\nb\n>>>>>>> theirs", "TRD.md:18 unreadable"],
])("reports %s", async (_, from, to, expected) => {
  const { findings } = await withFiles(PRD.replace(from, to), TRD.replace(from, to));
  expect((await findings()).filter((each) => !each.endsWith("unticked"))).toEqual([expected]);
});

describe("a small change", () => {
  const prd = "The timeout is too short.\n\n- [x] AC1: It waits for 30 s\n";

  test.each([
    "Raise the default in `src/a.js`.\nAC1: test/a.test.js\n",
    "Raise the default.\n\nCovered by `test/a.test.js`.",
    "Approach: raise the default.\nTests: a.test.js waits.",
    "## Approach\nRaise the default.\n## Testing strategy\nThe existing suite.",
    "- **Approach:** raise the default\n- **Tests:** a.test.js",
  ])("passes with the TRD %j", async (trd) => {
    const { specs } = await withFiles(prd, trd);
    expect(await specs.check("retry")).toMatchObject({ ok: true, stage: "done" });
  });

  test("still needs an approach, a test and a TRD", async () => {
    const { findings, write, remove } = await withFiles(prd, "Status: draft\n\n## Rollback\n\nRevert AC1.");
    const blocking = async () => (await findings()).filter((each) => !each.endsWith("?"));
    expect(await blocking()).toEqual(["PRD.md:3 untested", "TRD.md:1 missing-section"]);
    write({ [TRD_PATH]: new Uint8Array([1, 0, 2]) });
    expect(await blocking()).toEqual(["TRD.md:1 unreadable", "PRD.md:3 untested"]);
    remove(TRD_PATH);
    expect(await blocking()).toContain("TRD.md:1 missing-section");
  });

  test("that has grown needs every section", async () => {
    const grown = `${prd}- [x] AC2: b\n- [x] AC3: c\n- [x] AC4: d\n`;
    const { specs } = await withFiles(grown, "Raise the default.\nAC1–AC4: test/a.test.js\n");
    const { stage, findings } = await specs.status("retry");
    expect(stage).toBe("draft");
    expect(findings.filter(({ blocks }) => blocks).map(({ message }) => message.split('"')[1])).toEqual([
      "Non-goals",
      "Open questions",
      "Assumptions",
      "Rejected alternatives",
      "Rollback",
      "Blast radius",
    ]);
  });
});

test("a criterion's text keeps the tags and names that it talks about", async () => {
  const texts = [
    "A name with </script> or <script>alert(1)</script> is escaped",
    "Input such as <b>x</b> is shown as typed",
    "Newlines become <br> inside a <div> that ends with </div>",
    "`a<br>b` and `<b>c:</b>` stay code",
    "List<String> is built in __init__",
    "It strips\n  <style> and\n  <p> tags",
  ];
  const { specs } = await withFiles(texts.map((text, at) => `- [ ] AC${at + 1}: ${text}\n`).join(""));
  const { criteria } = await specs.status("retry");
  expect(criteria.map(({ text }) => text)).toEqual(texts.map((text) => text.replace(/\s+/g, " ")));
});

describe("a spec as people write it", () => {
  const doubtful = PRD.replace("[x] How many tries? Three.", "[x] Which codes? All.\n- [ ] How many tries?")
    .replace("[x] Uploads", "[ ] Uploads")
    .replace("[ ] AC2", "[x] AC2");
  const VERDICT = {
    criteria: ["open 1 A failed upload is tried again after a pause", "ticked 1 The third failure is final"],
    rules: ["open-question", "unticked", "unverified-assumption", "no-evidence"],
  };
  const verdictOf = async (specs) => {
    const { criteria, findings } = await specs.status("retry");
    return {
      criteria: criteria.map(({ state, tests, text }) => `${state} ${tests.length} ${text}`),
      rules: findings.map(({ rule }) => rule),
    };
  };
  const headed = (names: string) => (text: string) => {
    const left = names.split(", ").slice(text.includes("## Problem") ? 0 : 5);
    return text.replace(/^## .*/gm, () => `## ${left.shift()}`);
  };

  const HABITS = {
    "front matter": (text) => `---\nstatus: draft\n---\n\n${text}`,
    "a fenced example": (text) =>
      text.replace(/^## (Problem|Approach)\n/m, "$&\n~~~md\n## Tests\n- [ ] AC9: {{x}}?\n~~~\n"),
    "a comment": (text) => text.replace(/^## Accept.*\n/m, "$&\n<!--\n- [ ] AC8: dropped\n-->\n"),
    "a struck criterion": (text) => text.replace("final\n", "final\n- [ ] ~~AC7: dropped~~\n"),
    "nested items": (text) =>
      text.replace("a pause\n", "a pause\n  - [ ] of a second\n    1. Step 1: wait\n"),
    "wrapped items": (text) => text.replace(/(?<=upload|How|one|`) (?=is|many|call|fails)/g, "\n  "),
    "bold ids": (text) => text.replace(/AC\d:/g, "**$&**"),
    "other ids": (text) => text.replace(/AC(\d)/g, "FR-00$1"),
    "capital ticks": (text) => text.replaceAll("[x]", "[X]"),
    "numbered headings": (text) => text.replace(/^## (.*)/gm, "## 2.1 ✨ $1:"),
    "shouted headings": (text) => text.replace(/^## .*/gm, (heading) => heading.toUpperCase()),
    "deeper headings": (text) => text.replace(/^#/gm, "##"),
    "other bullets": (text) => text.replace(/^- /gm, "* "),
    "trailing spaces": (text) => text.replace(/$/gm, "  "),
    CRLF: (text) => text.replaceAll("\n", "\r\n"),
    "a byte order mark": (text) => `\ufeff${text}`,
  };
  const STYLES = {
    "typed bullets": (text) => text.replace(/^- /gm, "•\u00a0"),
    "no bullets": (text) => text.replace(/^- (?=\[|AC)/gm, ""),
    "numbered items": (text) => text.replace(/^- /gm, "1) "),
    "numbers for ids": (text) => text.replace(/^- (\[.\] )?AC\d: /gm, "1. $1"),
    "indented items": (text) => text.replace(/^- /gm, "    + "),
    "no blank lines": (text) => text.replaceAll("\n\n", "\n"),
    "underlined headings": (text) => text.replace(/^## (.*)/gm, "$1\n-----"),
    "bold headings": (text) => text.replace(/^## (.*)/gm, "**$1**"),
    "criteria as headings": (text) => text.replace(/^- (\[.\] )?(AC\d): (.*)/gm, "### $1$2\n\n$3\n"),
    "criteria in groups": (text) => text.replace(/^- \[ \] AC1/m, "### Retries\n\n- Uploads:\n  $&"),
    tables: (text) =>
      text
        .replace(/^- (\[.\] )?AC1/m, "| Id | What | Met |\n|---|---|---|\n$&")
        .replace(/^- (\[.\] )?(AC\d): (.*)/gm, "| $2 | $3 | $1|"),
    "HTML for layout": (text) =>
      text
        .replace(/^## Accept.*\n/m, "$&\n<details open>\n<summary>All of them</summary>\n")
        .replace(/AC\d:/g, "<b>$&</b>")
        .replace("again after", "again<br>after")
        .replace("final\n", "final\n</details>\n"),
    "lines that start with a tag": (text) =>
      text.replace("One dropped", "<script> or a dropped").replace("Loop", "<?php loops"),
    "UTF-16": (text) => Buffer.from(`\ufeff${text}`, "utf16le"),
    Chinese: (text) =>
      headed("问题, 验收标准, 非目标, 待解决问题, 假设, 方案, 备选方案, 测试, 回滚, 影响范围")(text).replace(
        /(AC\d): /g,
        "$1：",
      ),
    German: headed(
      "Problem, Akzeptanzkriterien, Nicht-Ziele, Offene Fragen, Annahmen, Ansatz, Alternativen, Tests, Rollback, Auswirkungen",
    ),
    Swahili: headed(
      "Tatizo, Vigezo, Yasiyolengwa, Maswali, Dhana, Mbinu, Njia mbadala, Majaribio, Kurudisha, Athari",
    ),
  };

  test.each(Object.entries({ clean: (text) => text, ...HABITS, ...STYLES }))(
    "with %s has the same verdict",
    async (_, rewrite) => {
      const { specs } = await withFiles(rewrite(doubtful), rewrite(TRD));
      expect(await verdictOf(specs)).toEqual(VERDICT);
    },
  );

  test("with any mix of those habits has the same verdict", async () => {
    const { specs, write } = await project({});
    const property = fc.asyncProperty(fc.subarray(Object.keys(HABITS)), async (habits) => {
      const rewrite = (clean: string) => habits.reduce((text, habit) => HABITS[habit](text), clean);
      write({ [PRD_PATH]: rewrite(doubtful), [TRD_PATH]: rewrite(TRD) });
      expect(await verdictOf(specs)).toEqual(VERDICT);
    });
    await fc.assert(property, { seed: 8, numRuns: 30 });
  });

  test("has the same lines with CRLF", async () => {
    expect(await (await withFiles(HABITS.CRLF(PRD), HABITS.CRLF(TRD))).findings()).toEqual(UNTICKED);
  });

  test.each([
    "None.",
    "- [ ] None",
    "_N/A_",
    "- No open questions.",
    "- 暂无",
    "- Hakuna",
    "- ~~Why?~~",
    "- Why?\n  - Answer: cost",
    "- Why? A: cost",
    "- Why?\n  - Answer:\n    - cost",
    "- Why? (resolved)",
  ])("may say %j for no open question", async (words) => {
    const { findings } = await withFiles(PRD.replace("- [x] How many tries? Three.", words));
    expect(await findings()).toEqual(UNTICKED);
  });

  test.each([
    "- AC1, AC2: a.js",
    "- AC1-2: a.js",
    "All criteria: a.js",
    "- a.js\n  - AC1\n  - AC2",
    "a.js covers AC1 and ac2.",
  ])("may plan its tests as %j", async (plan) => {
    const { specs } = await withFiles(PRD, TRD.replace(/- AC1.*\n.*/, plan));
    const planned = { tests: [{ text: expect.stringContaining("a.js") }] };
    expect((await specs.status("retry")).criteria).toMatchObject([planned, planned]);
  });
});

test("with the code graph, citations are checked and the blast radius is filled in", async () => {
  const approach =
    "Loop in `upload`, with `src/pause.js`, and `src/old.js` (removed).\nSee `src/upload.js#uplaod`.";
  const trd = `${TRD.replace(/Loop in.*/, approach)}\n## Later\n\nNothing.\n`.replaceAll("\n", "\r\n");
  const { specs, read, edit, findings } = await project(
    { ...CODE, ...SPEC, [TRD_PATH]: trd, "a.json": "{}" },
    { graph: true },
  );

  expect(await findings()).toEqual([...UNTICKED, "TRD.md:5 citation", "TRD.md:6 citation"]);
  expect(await specs.check("retry", { stage: "ready" })).toMatchObject({
    ok: true,
    items: [{}, { message: expect.stringContaining("Did you mean upload at src/upload.js:1") }],
  });

  await specs.radius("retry", { dryRun: true });
  expect(read(TRD_PATH)).toBe(trd);
  const { items, markdown } = await specs.radius("retry");
  expect(items).toMatchObject([{ target: "src/upload.js#upload", tests: ["test/upload.test.js"] }]);
  expect(markdown).toContain("Used by: `src/sync.js#mirror`");
  expect(read(TRD_PATH).replace(/<!-- amk.*end -->\r\n\r\n/s, "")).toBe(trd);
  expect(read(TRD_PATH)).not.toMatch(/[^\r]\n/);
  expect((await specs.radius("retry")).changed).toBe(false);

  edit(TRD_PATH, "`src/upload.js#uplaod`", "`a.json`");
  expect(await findings()).toEqual([...UNTICKED, "TRD.md:5 citation", "TRD.md:21 blast-radius?"]);
  edit(TRD_PATH, "  - Used by", "    * Used by");
  expect((await specs.radius("retry")).markdown).toContain("not code is matched only by its name");

  edit(TRD_PATH, "From the code graph.", "Also the nightly export. From the code graph.");
  await expect(specs.radius("retry")).rejects.toMatchObject({ code: "file_edited" });
  expect(read(TRD_PATH)).toContain("nightly export");
});
