import { cpSync, existsSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { openTools } from "@amk/core/tools";
import { openSpecFirst } from "@amk/spec-first";
import { skill } from "@amk/spec-first/skill";
import { expect, test } from "vitest";
import { scratchFolder } from "../../../test/support/scratch.js";
import { CODE, PASS, PRD, PRD_PATH, project, script, SPEC, TOKEN } from "./project.js";

const EVIDENCE = ".agent/work/retry/evidence/AC1.json";

test("evidence outlasts edits that change no meaning, and no other", { tags: "slow" }, async () => {
  const { specs, verify, edit, read, write, states } = await project(undefined, { graph: true });
  const reason = async () => (await specs.status("retry")).criteria[0].reason;
  expect((await verify("AC1,ac-2")).spec.stage).toBe("done");
  expect(read(PRD_PATH)).toBe(PRD.replaceAll("[ ]", "[x]"));

  edit(
    "src/upload.js",
    "send(3);\n}\n\nexport const other = () => 1",
    "send( 3 ) // tries\r\n}\n\nconst b = 2",
  );
  edit("test/upload.test.js", '"../src/upload.js"', "'../src/upload.js'");
  edit(PRD_PATH, "tried again", "**tried**\n  again");
  expect(await states()).toEqual(["verified", "verified"]);

  write({ "test/upload.test.js": CODE["test/upload.test.js"] });
  edit("src/upload.js", "function upload", "function put");
  expect(await reason()).toBe("src/upload.js#upload is now src/upload.js#put, with its code intact");
  const again = await specs.verify("retry", { criteria: ["1"], command: PASS });
  expect(again.spec.criteria).toMatchObject([
    { state: "verified", evidence: { command: "git --version", anchors: [{ anchor: "src/upload.js#put" }] } },
    { state: "reopened" },
  ]);

  edit("src/upload.js", " 3 ", "4");
  expect(await reason()).toBe("src/upload.js#put has changed");
  expect((await specs.check("retry")).ok).toBe(false);
  const blind = await openSpecFirst({ root: specs.root });
  expect(await blind.check("retry")).toMatchObject({ ok: false, criteria: [{ state: "unchecked" }, {}] });
});

test.each([
  [
    "its test changes",
    "test/upload.test.js",
    "tries);",
    "1);",
    "reopened",
    "test/upload.test.js has changed",
  ],
  ["its file changes", "src/upload.js", "=> 1", "=> 2", "reopened", "src/upload.js#upload has changed"],
  ["it is reworded", PRD_PATH, "after a pause", "at once", "reopened", "its wording has changed"],
  [
    "it gains a detail",
    PRD_PATH,
    "pause\n",
    "pause\n  - of an hour\n",
    "reopened",
    "its wording has changed",
  ],
  [
    "a word of it is struck",
    PRD_PATH,
    "tried again",
    "tried ~~again~~",
    "reopened",
    "its wording has changed",
  ],
  ["two of its words are joined", PRD_PATH, "a pause", "apause", "reopened", "its wording has changed"],
  [
    "its evidence is edited",
    EVIDENCE,
    "git --version",
    "npm test",
    "unchecked",
    `${EVIDENCE} has been edited`,
  ],
  ["it is unticked", PRD_PATH, "[x] AC1", "[ ] AC1", "open", "its box has been unticked"],
  ["its evidence is cut", EVIDENCE, "{", "", "unchecked", `${EVIDENCE} is damaged`],
  ["its evidence points outside", EVIDENCE, '"src/', '"../', "unchecked", `${EVIDENCE} is damaged`],
])("without a code graph, a criterion is no longer met when %s", async (_, path, from, to, state, reason) => {
  const { specs, verify, edit } = await project();
  await verify();
  edit(path, from, to);
  expect((await specs.status("retry")).criteria[0]).toMatchObject({ state, reason });
});

test("a failure is no evidence, and counts against a tick or an earlier pass until a run passes", async () => {
  const { kit, specs, verify, write, edit, states } = await project();
  const command = script(
    'if (fs.existsSync("broken")) { console.error("\\x1b[31m1 failed"); process.exit(3) }',
  );
  write({ broken: "" });
  const input = { slug: "retry", criterion: "AC1", anchor: ["src"], test: ["test/upload.test.js"], command };
  expect(await kit.run("spec verify", input)).toMatchObject({
    ok: false,
    text: expect.stringMatching(/^> 1 failed\nFAILED: .* exited with status 3/),
  });
  expect(await states()).toEqual(["open", "open"]);
  edit(PRD_PATH, "[ ] AC1", "[x] AC1");
  expect(await states()).toEqual(["reopened", "open"]);

  await verify();
  expect(await states()).toEqual(["verified", "open"]);
  expect((await verify("AC1", { command: ["git", "fails"] })).spec.criteria[0]).toMatchObject({
    state: "reopened",
    reason: 'its last run failed: "git fails"',
    evidence: { command: "git --version" },
  });
  await specs.verify("retry", { criteria: ["AC1"], command: PASS });
  expect(await states()).toEqual(["verified", "open"]);
});

test(
  "a test's comments and docstrings count, since they may be what it asserts",
  { tags: "slow" },
  async () => {
    const doctest = 'def test_a():\n    """\n    >>> a()\n    1\n    """\n\ndef test_b():\n    b(1)\n';
    const { verify, edit, states } = await project({ ...CODE, ...SPEC, "t.py": doctest }, { graph: true });
    await verify("AC1", { tests: ["t.py::test_a"] });
    await verify("AC2", { tests: ["t.py"] });
    edit("t.py", "b(1)", "b(\n        1\n    )");
    expect(await states()).toEqual(["verified", "verified"]);
    edit("t.py", "def test_b():", "def test_b():  # type: ignore");
    expect(await states()).toEqual(["verified", "reopened"]);
    edit("t.py", "    1\n", "    2\n");
    expect(await states()).toEqual(["reopened", "reopened"]);
  },
);

test("evidence follows a criterion to its new id", async () => {
  const { verify, edit, states, path } = await project();
  await verify("AC1,AC2");
  edit(PRD_PATH, "AC2", "AC3");
  edit(PRD_PATH, "- [x] AC1", "- [ ] AC1: It logs\n- [x] AC2");
  expect(await states()).toEqual(["open", "verified", "verified"]);

  await verify("AC1", { anchors: ["src/sync.js"] });
  expect(readdirSync(path(".agent/work/retry/evidence"))).toEqual(["AC1.json", "AC2.json", "AC3.json"]);
  edit("src/upload.js", "3", "4");
  expect(await states()).toEqual(["verified", "reopened", "reopened"]);

  edit(PRD_PATH, "AC3", "AC2");
  await expect(verify()).rejects.toThrow("more than one criterion AC2");
});

test("evidence from another checkout says so, however its file is laid out", async () => {
  const { root, verify } = await project();
  expect((await verify("AC1,AC2")).spec.criteria[0].evidence.local).toBe(true);
  const copy = await project({});
  cpSync(root, copy.root, { recursive: true });
  copy.write({ [EVIDENCE]: JSON.stringify(JSON.parse(copy.read(EVIDENCE))) });

  expect((await copy.kit.run("spec status", {})).text).toMatch(
    /done, 2 of 2 criteria met, 2 verified elsewhere\n.*Passed elsewhere: "git --version"/,
  );
  await copy.verify();
  expect((await copy.kit.run("spec check", {})).text).toMatch(/1 verified elsewhere/);
});

test("evidence is neither read nor written through a link", async () => {
  const outside = scratchFolder();
  const { verify, states, path } = await project();
  symlinkSync(outside.root, path(".agent/work/retry/evidence"));
  expect(await states()).toEqual(["unchecked", "unchecked"]);
  await expect(verify()).rejects.toMatchObject({ code: "link_refused" });
  expect(readdirSync(outside.root)).toEqual([]);
});

test.skipIf(process.platform === "win32")(
  "a timeout ends what the command has started",
  { tags: "slow" },
  async () => {
    const { verify, read } = await project();
    const beat = "trap '' TERM; echo >beats; for i in $(seq 200); do echo >>beats; sleep 0.1; done";
    const late = await verify("AC1", { command: ["sh", "-c", 'sh -c "$0" & wait', beat], timeout: "1s" });
    expect(late.reason).toMatch(/stopped after 1 s/);

    await sleep(100);
    const beats = read("beats");
    await sleep(400);
    expect(read("beats")).toBe(beats);
  },
);

test("a command that edits the code or the criterion, or outlasts its time, is no evidence", async () => {
  const { verify, states } = await project();
  expect(await verify("AC1", { command: script('fs.appendFileSync("src/upload.js", "x")') })).toMatchObject({
    reason: "The command passed, but while it ran, src/upload.js#upload has changed",
  });
  const reword = script(`fs.writeFileSync("${PRD_PATH}", process.argv[1])`, PRD.replace("pause", "day"));
  expect((await verify("AC1", { command: reword })).reason).toMatch(/while it ran, AC1 was reworded/);
  const late = await verify("AC1", { command: script("setInterval(() => {}, 1000)"), timeout: 50 });
  expect(late.reason).toMatch(/stopped after 0.05 s/);
  expect(await states()).toEqual(["open", "open"]);
});

test.each([
  ["300", "is not a duration"],
  ["soon", "is not a duration"],
  ["0s", "is out of range"],
  ["2d", "is out of range"],
])("--timeout %s is refused before the command runs", async (timeout, cause) => {
  const { kit, read } = await project();
  const before = read("src/upload.js");
  const command = script('fs.appendFileSync("src/upload.js", "x")');
  await expect(kit.run("spec verify", { slug: "retry", criterion: "AC1", command, timeout })).rejects.toThrow(
    cause,
  );
  expect(read("src/upload.js")).toBe(before);
});

test("status pages the criteria", async () => {
  const { kit } = await project();
  const { text } = await kit.run("spec status", { limit: 1 });
  expect(text).toContain("1 more of 2: continue with --offset 1");
});

test("arguments reach the command as they are, from the caller's folder, and no secret is kept", async () => {
  const { verify, read, path } = await project();
  const command = script(
    "console.log(process.argv[1], process.argv[2], process.cwd())",
    "$HOME; it's",
    TOKEN,
  );
  const { spec } = await verify("AC1", { command, cwd: path("src"), anchors: ["upload.js"] });

  expect(spec.criteria[0].evidence).toMatchObject({
    command: expect.stringContaining(String.raw`'$HOME; it'\''s' [REDACTED]`),
    output: "$HOME; it's [REDACTED] ./src",
    folder: "src",
    anchors: [{ anchor: "src/upload.js" }],
  });
  expect(read(EVIDENCE)).not.toContain(TOKEN);
});

test.each([
  [{ criteria: ["AC9"] }, "unknown_criterion"],
  [{ criteria: [] }, "invalid_input"],
  [{ command: [] }, "invalid_input"],
  [{ anchors: [] }, "invalid_input"],
  [{ tests: undefined }, "invalid_input"],
  [{ anchors: ["src/upload.js#nothing"] }, "invalid_anchor"],
  [{ tests: ["../outside.js"] }, "invalid_anchor"],
  [{ command: ["git --version"] }, "command_not_started"],
])("%j is refused before anything runs", async (request, code) => {
  const { verify, path } = await project();
  await expect(verify("AC1", { command: ["git", "init", "ran"], ...request })).rejects.toMatchObject({
    code,
  });
  expect([existsSync(path("ran")), existsSync(path(EVIDENCE))]).toEqual([false, false]);
});

test("a stored command is never run, and a newer amk's evidence is left as it is", async () => {
  const { specs, verify, edit, read, path } = await project();
  await verify();
  edit(EVIDENCE, "git --version", "git init ran");
  await specs.check("retry");
  await expect(verify("AC1", { command: [] })).rejects.toMatchObject({ code: "invalid_input" });
  expect(existsSync(path("ran"))).toBe(false);

  edit(EVIDENCE, '"version": 1', '"version": 2');
  const newer = read(EVIDENCE);
  await expect(verify()).rejects.toMatchObject({ code: "newer_format" });
  expect(read(EVIDENCE)).toBe(newer);
});

test("no server offers verify, and none of the tools is on by default", async () => {
  const { root } = await project({});
  const names = async (tools: string[]) =>
    (await openTools({ root, skills: [skill], tools })).tools.map(({ name }) => name);
  expect(await names([])).toEqual([]);
  expect(await names(["all"])).toEqual(
    ["scaffold", "check", "radius", "list", "status", "archive", "restore", "discard"].map(
      (verb) => `spec_${verb}`,
    ),
  );
});

test.each([
  ["CRLF and a mark", (text) => Buffer.from(`\ufeff${text.replaceAll("\n", "\r\n")}`)],
  ["Latin-1", (text) => Buffer.from(text, "latin1")],
  ["UTF-16LE", (text) => Buffer.from(`\ufeff${text}`, "utf16le")],
  ["UTF-16BE", (text) => Buffer.from(`\ufeff${text}`, "utf16le").swap16()],
])("two runs at once tick their boxes in a file with %s, and change nothing else", async (_, encode) => {
  const prd = PRD.replace("One dropped", "Une déconnexion, à côté:");
  const { verify, states, path } = await project({ ...CODE, ...SPEC, [PRD_PATH]: encode(prd) });
  await Promise.all([verify("AC1"), verify("AC2")]);
  expect(readFileSync(path(PRD_PATH))).toEqual(encode(prd.replaceAll("[ ]", "[x]")));
  expect(await states()).toEqual(["verified", "verified"]);
});
