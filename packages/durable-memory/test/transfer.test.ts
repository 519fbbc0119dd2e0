import { existsSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { describe, expect, test } from "vitest";
import { noteFile, project, TOKEN } from "./project.js";

const fixture = (name: string) => fileURLToPath(new URL(`fixtures/${name}`, import.meta.url));

/** What the fixtures were written about. */
const CODE = {
  "src/refunds.py": "WINDOW_DAYS = 90\n\n\ndef refund(order):\n    return order.age <= WINDOW_DAYS\n",
  "src/ledger.py": "def post(entry):\n    return entry\n",
  ".github/CODEOWNERS": "/src/ledger.py @acme/payments\n",
};

describe("import from agentlore", () => {
  test("keeps every entry with its links, passes the gate, and can be repeated", async () => {
    const { notes, errors, clock } = await project(CODE);
    clock.date = "2027-01-01";
    expect(await notes.import(fixture("agentlore"), { dryRun: true })).toMatchObject({ total: 6 });
    expect(await notes.import(fixture("agentlore"))).toMatchObject({
      from: "agentlore",
      total: 6,
      skipped: [],
    });
    expect(await notes.import(fixture("agentlore"))).toMatchObject({ total: 0, existing: 6 });

    const { items } = await notes.list({ all: true });
    expect(items.map(({ kind, title, status }) => `${kind} ${status} ${title}`).sort()).toEqual([
      "convention live Beträge sind ganze Cent",
      "convention retracted Use tabs",
      "dead-end settled Batching ledger posts",
      "decision live Refunds close after 90 days",
      "decision superseded Refunds close after 30 days",
      "hazard live The ledger is frozen",
    ]);
    expect(await notes.show("DEC-2026-12-25-1902")).toMatchObject({
      body: "Support asked for a longer window.\n\n### Cost\n\nAbout 2% more refunds.",
      key: "refund.window_days",
      value: "90",
      reviewBy: "2099-01-01",
      supersedes: ["DEC-2026-12-25-b3aa"],
    });
    expect(await errors()).toEqual([]);
  });

  test("does not make a stale entry look fresh", async () => {
    const { notes, errors } = await project({ ...CODE, "src/refunds.py": "WINDOW_DAYS = 10\n" });
    const { items } = await notes.import(fixture("agentlore"));
    expect(items.filter(({ unstamped }) => unstamped)).toHaveLength(2);
    expect(await errors()).toEqual(["anchor-unstamped", "anchor-unstamped"]);
  });

  test("skips an entry with a secret or an anchor outside, and takes the others", async () => {
    const text = readFileSync(fixture("agentlore/conventions.md"), "utf8");
    const hazard = readFileSync(fixture("agentlore/hazards.md"), "utf8");
    const { notes } = await project({
      ".memory/conventions.md": text.replace("Never floats.", TOKEN).replaceAll("\n", "\r\n"),
      ".memory/hazards.md": hazard.replace("anchors: src", "anchors: ../src"),
    });
    expect(await notes.import(".")).toMatchObject({
      total: 1,
      skipped: [
        { path: ".memory/conventions.md", line: 5, reason: expect.stringContaining("secret") },
        { path: ".memory/hazards.md", reason: expect.stringContaining("inside the project") },
      ],
    });
  });
});

test("import from engmem makes private stories, with what they reused", async () => {
  const { notes } = await project(CODE);
  expect(await notes.import(fixture("engmem"))).toMatchObject({
    from: "engmem",
    scope: "personal",
    total: 3,
    skipped: [],
  });
  expect(await notes.show("20260305-partial-refunds")).toMatchObject({
    kind: "story",
    created: "2026-03-04",
    repos: ["al"],
    tags: ["refunds", "refund", "Ledger"],
    evidence: ["PR #12", "branch main"],
    anchors: ["src/refunds.py", "src/ledger.py"],
    reused: [
      {
        note: "20260304-refund-window@79de7c4535567084",
        outcome: "helped",
        quote: "refunds close 90 days after delivery",
      },
    ],
  });
  expect((await notes.search("rounding", { section: "lessons" })).total).toBe(1);
  expect((await notes.search("unfinished")).total).toBe(0);
});

test("import reads ADRs in their usual layouts", async () => {
  const { notes, errors } = await project({
    "docs/adr/0001-use-sqlite.md":
      "# 1. Use SQLite\n\nDate: 2024-02-01\n\n## Status\n\nSuperseded by [2. Use Postgres](0002-use-postgres.md)\n",
    "docs/adr/0002-use-postgres.md":
      "# 2. Use Postgres\n\nDate: 2025-02-01\n\n## Status\n\nAccepted\n\nSupersedes [1. Use SQLite](0001-use-sqlite.md)\n\n## Decision\n\nWe need two writers.\n",
    "docs/adr/0003-queue.md": "---\nstatus: superseded by ADR-0004\ndate: 2025-03-01\n---\n# A queue\n",
    "docs/adr/0004-no-queue.md": "# ADR-4: No queue\n\n* **Status:** accepted\n* Date: 4 March 2025\n",
    "docs/adr/0005-rust.md": "# Rewrite in Rust\n\n- Status: rejected\n",
    "docs/adr/0006-cdn.md": "# A CDN\n\n## Status\n\nProposed\n",
    "docs/adr/template.md": "# Title\n\n## Status\n",
  });
  expect(await notes.import("docs/adr")).toMatchObject({
    from: "adr",
    total: 6,
    skipped: [{ path: "docs/adr/template.md" }],
  });
  expect((await notes.list()).items).toMatchObject([
    { title: "No queue" },
    { id: "adr-0002-use-postgres", gist: "We need two writers." },
  ]);
  expect((await notes.search("sqlite", { asOf: "2024-06-01" })).items).toMatchObject([
    { title: "Use SQLite" },
  ]);
  expect(await errors()).toEqual([]);
  await expect(notes.import("nowhere")).rejects.toMatchObject({ code: "nothing_to_import" });
});

describe("export", () => {
  test("previews a copy with private links cut, and writes that copy on confirmation", async () => {
    const { add, notes, text, path, read, root } = await project(noteFile("public"));
    const diary = await add("Salary talks", { scope: "personal", body: "Keep it quiet." });
    const { id } = await add("Handover", {
      kind: "story",
      scope: "personal",
      body: `See [my notes](${diary.id}.md), ${diary.cite} and public. Run ${root}/run.sh.`,
      reused: [
        { note: diary.id, outcome: "helped", quote: "Keep it quiet" },
        { note: "public", outcome: "helped", quote: "Because" },
      ],
    });

    const preview = await text("export", { id: [id], out: "out/copy.md" });
    expect(existsSync(path("out"))).toBe(false);
    await text("export", { id: [id], out: "out/copy.md", yes: true });
    const copy = read("out/copy.md");
    expect(preview).toContain(copy);
    expect(copy).toContain("See (private note), (private note) and public. Run ./run.sh.");
    expect(copy).toContain("public@");
    expect(copy).not.toMatch(/salary|quiet/i);

    await expect(notes.export({ ids: ["public"], out: "out/copy.md", write: true })).rejects.toMatchObject({
      code: "file_exists",
    });
    expect((await notes.export()).items.map((each) => each.id)).toEqual(["public"]);
  });

  test("of a note written by hand is read back too", async () => {
    const from = await project({ ...noteFile("a"), ".agent/notes/bare.md": "# Bare\n\nWords.\n" });
    await from.notes.export({ out: "out", write: true });
    const to = await project();
    expect(await to.notes.import(from.path("out"))).toMatchObject({ from: "amk", total: 2, skipped: [] });
  });

  test("writes what import reads back", async () => {
    const from = await project({ "a.txt": "a" });
    const { cite } = await from.add("Travels", { anchors: ["a.txt"], body: "Whole." });
    await from.notes.export({ out: "out", write: true });
    const to = await project({ "a.txt": "a" });
    await to.notes.import(from.path("out"));
    expect((await to.notes.list()).items).toMatchObject([{ cite, freshness: "current" }]);
  });
});
