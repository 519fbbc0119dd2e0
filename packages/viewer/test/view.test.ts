import { chmodSync, existsSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { skill as notes } from "@amk/durable-memory/skill";
import { skill as session } from "@amk/session-memory/skill";
import { openViewer } from "@amk/viewer";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { runAmk } from "../../../test/support/run-amk.js";
import { scratchFolder, scratchRepository } from "../../../test/support/scratch.js";
import { kitOn, MARKUP, shop, snapshotIn } from "./project.js";

const snapshotAt = (file: string) => snapshotIn(readFileSync(file, "utf8"));

test(
  "a private page holds every skill's data, a shared one nothing private, and forgetting reaches it",
  { tags: "slow" },
  async () => {
    const { view, run, git, root, question } = await shop();
    const before = git("status", "--porcelain");

    const own = await view({ base: "HEAD" });
    const { code, change, notes, specs, conversations } = snapshotAt(own.file);
    expect(own.sections).toEqual(["code", "change", "notes", "specs", "conversations"]);
    expect(code.routes.items.map(({ route }) => route)).toEqual(["/checkout", "/health", `/odd/${MARKUP}`]);
    expect(change.diff.items).toMatchObject([{ qualifiedName: "price", change: "modified" }]);
    expect(change.gaps.items.map(({ kind }) => kind)).toContain("stale-note");
    expect(notes.items.find(({ title }) => title === MARKUP).anchors[0].spot).toEqual({ path: "src/web" });
    expect(specs.items.map(({ slug }) => slug).sort()).toEqual(["cents", "hush"]);
    expect(conversations.items.map(({ kind }) => kind)).toEqual(["prompt", "reply", "prompt"]);
    for (const part of [code.coverage, change.gaps, notes, conversations])
      expect(JSON.stringify(part)).toMatch(/hush/i);
    expect(readFileSync(own.file, "utf8")).not.toContain("onerror=alert");
    expect(statSync(own.file).mode & 0o077).toBe(0);
    expect(git("status", "--porcelain")).toBe(before);

    const shared = await view({ base: "HEAD", shared: true });
    const snapshot = snapshotAt(shared.file);
    expect(shared.file).not.toBe(own.file);
    expect(shared.sections).toEqual(["code", "change", "notes", "specs"]);
    expect([snapshot.notes.total, snapshot.specs.total, snapshot.code.growth]).toEqual([3, 1, undefined]);
    expect(snapshot.change.gaps.limits).toContain("ignore rules leave out 1 changed file");
    expect(JSON.stringify(snapshot)).not.toMatch(/hush/i);
    expect(JSON.stringify(snapshot)).not.toContain(root);

    await expect(view({ base: "no-such-branch" })).rejects.toThrow("no-such-branch");
    await run("forget", { id: [question.id], yes: true });
    expect(existsSync(own.file)).toBe(false);
  },
);

test("a section appears only with its skill", async () => {
  const { root } = scratchRepository({ "a.ts": "export const a = 1;\n" });
  expect((await kitOn(root, [notes]).view()).sections).toEqual(["notes"]);
  expect((await kitOn(root, []).kit.run("view", { open: false })).text).toContain(
    "no installed skill has data",
  );
  await expect(kitOn(root, [notes]).view({ base: "HEAD" })).rejects.toMatchObject({
    code: "skill_not_installed",
  });
});

test("one skill's failure costs only its own section, and is told", async () => {
  const { root } = scratchRepository({ ".agent/memory/session/sessions.db": "someone else's" });
  const { view, warnings } = kitOn(root, [session, notes]);
  const { file, sections } = await view();
  expect(sections).toEqual(["notes"]);
  expect(warnings).toEqual([expect.stringContaining("The page has no conversations section. Git tracks")]);
  expect(snapshotAt(file).faults).toMatchObject([{ section: "conversations" }]);
});

test("a viewer opened as shared makes no private page, even if asked", async () => {
  const read = vi.fn(async () => undefined);
  const viewer = await openViewer({ root: scratchFolder().root, read, shared: true });
  expect(await viewer.render({ shared: false })).toMatchObject({ shared: true });
  expect(new Set(read.mock.calls.map(([, , options]) => options.shared))).toEqual(new Set([true]));
});

describe("what a skill answers", () => {
  async function render(answers: object, request = {}) {
    const warnings: string[] = [];
    const read = async (name: string) => answers[name];
    const viewer = await openViewer({
      root: scratchFolder().root,
      read,
      onWarning: (each) => warnings.push(each),
    });
    return { ...(await viewer.render(request)), warnings };
  }

  test("is refused in an unknown form, and a shared page does not say why", async () => {
    const { html, sections, warnings } = await render(
      { "notes list": { items: [7], total: 1 } },
      { shared: true },
    );
    expect(sections).toEqual([]);
    expect(warnings[0]).toContain('"amk notes list" has an unknown form at items.0');
    expect(snapshotIn(html).faults).toEqual([{ section: "notes" }]);
  });

  test("reaches the page only in the fields that it draws, and is called a summary if it is one", async () => {
    const graph = { files: [], symbols: { items: [], total: 150_000 }, calls: [], home: "/home/someone" };
    const { html, summarised } = await render({ "graph summary": graph });
    expect(summarised).toEqual(["0 of 150,000 symbols"]);
    expect(snapshotIn(html).code).not.toHaveProperty("home");
  });
});

test("a page carries the licences of its libraries and fonts", async () => {
  const { file } = await kitOn(scratchFolder().root, []).view();
  const [, notices] = readFileSync(file, "utf8").split('id="licenses">');
  for (const part of ["preact", "d3-hierarchy", "markdown-it", "ibm-plex-mono", "SIL OPEN FONT LICENSE"])
    expect(notices).toContain(part);
});

test("--out replaces an earlier page, and no other file", async () => {
  const folder = scratchFolder({ "README.md": "Mine.\n" });
  const { view } = kitOn(folder.root, []);
  await view({ out: "new folder/é.html" });
  expect((await view({ out: "new folder/é.html" })).file).toBe(folder.path("new folder/é.html"));

  for (const out of ["README.md", "new folder"])
    await expect(view({ out })).rejects.toMatchObject({ code: "file_exists" });
  symlinkSync(folder.path("new folder/é.html"), folder.path("link.html"));
  await expect(view({ out: "link.html" })).rejects.toThrow("is a link");
  await expect(view({ out: "README.md/page.html" })).rejects.toMatchObject({ code: "write_failed" });
  expect(folder.read("README.md")).toBe("Mine.\n");
});

test("--out leaves no private page where git would add it", async () => {
  const own = scratchRepository({ ".gitignore": "out/\n*.htm\n", "docs/a.md": "" });
  const other = scratchRepository();
  const outside = scratchFolder();
  own.write({ "tracked.htm": "", "out/a": "" });
  own.git("add", "--force", "tracked.htm");
  symlinkSync(own.path("docs"), own.path("out/docs"));
  symlinkSync(other.root, outside.path("link"));
  const { view } = kitOn(own.root, []);

  const exposed = [
    "a.html",
    "new/:a.html",
    "tracked.htm",
    "out/docs/a.html",
    other.path("a.html"),
    outside.path("link/new/a.html"),
  ];
  for (const out of exposed) await expect(view({ out })).rejects.toMatchObject({ code: "page_exposed" });
  expect([other.git("status", "--porcelain"), existsSync(own.path("new"))]).toEqual(["", false]);

  for (const out of ["out/new/a.html", "a.htm", outside.path("a.html")]) await view({ out });
  await view({ out: "a.html", shared: true });
  expect((await view({})).file).toBe(own.path(".git/amk/view/private.html"));
});

test.runIf(process.platform === "linux")(
  "the page opens in BROWSER, and survives one that is missing",
  async () => {
    const folder = scratchFolder({ browser: '#!/bin/sh\nprintf %s "$1" > "$0.opened"\n' });
    chmodSync(folder.path("browser"), 0o755);
    const { view, warnings } = kitOn(folder.root, []);
    onTestFinished(() => void vi.unstubAllEnvs());

    vi.stubEnv("BROWSER", folder.path("browser"));
    const { file, opened } = await view({ open: true, out: "a page; $HOME.html" });
    expect(opened).toBe(true);
    await expect.poll(() => folder.read("browser.opened"), { timeout: 30_000 }).toBe(file);

    vi.stubEnv("BROWSER", folder.path("absent"));
    expect((await view({ open: true })).opened).toBe(false);
    expect(warnings).toEqual([expect.stringContaining("No browser could be started")]);
  },
);

test("the kit writes a page, with usage unless it is shared", async () => {
  const { root } = scratchRepository();
  const view = async (...args: string[]) => (await runAmk(root, ["view", "--no-open", ...args])).stdout;
  expect(await view()).toContain("It shows: code, notes, specs, conversations, usage.");
  expect(await view("--shared")).toContain("It shows: code, notes, specs.");
});
