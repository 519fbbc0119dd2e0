import { basename } from "node:path";
import { openDurableMemory } from "@amk/durable-memory";
import { describe, expect, test } from "vitest";
import { scratchFolder } from "../../../test/support/scratch.js";
import { noteFile, project } from "./project.js";

const STORY = `We moved uploads to a queue.

## Decisions

Workers take one job each. Retries back off
exponentially, up to a minute.

## Lessons

\`\`\`sh
# not a heading
\`\`\`

Retrying inside the request starved the pool.`;

const ids = ({ items }: { items: { kind: string; id?: string; path: string }[] }) =>
  items.map((hit) => hit.id ?? hit.path);

describe("search", () => {
  test("gives the section and sentence that matched, and whether the code has changed", async () => {
    const { add, write, text, read } = await project({ "up.txt": "a", ...noteFile("other") });
    const { path, cite } = await add("Upload queue", { kind: "story", body: STORY, anchors: ["up.txt"] });
    write({ "up.txt": "b" });
    const line =
      read(path)
        .split("\n")
        .findIndex((each) => each.startsWith("Workers")) + 1;
    expect(await text("search", { words: "exponential retry" })).toBe(
      `${path}:${line}  story "Upload queue"
  § Decisions: "Retries back off exponentially, up to a minute."
  cite ${cite}; STALE: up.txt has changed`,
    );
  });

  test("returns three hits within 4 KB, however long the notes", async () => {
    const { add, text, notes } = await project();
    for (let count = 0; count < 5; count++)
      await add(`再試行 ${"長".repeat(300)}`, { body: `retry ${"長い ".repeat(3000)}` });
    expect(await notes.search("retry")).toMatchObject({ items: { length: 3 }, total: 5 });
    const answer = await text("search", { words: "再試行" });
    expect(Buffer.byteLength(answer)).toBeLessThanOrEqual(4_000);
    expect(answer.match(/^ {2}cite /gm)).toHaveLength(3);
  });

  test("filters by kind, repository and section, and marks a weak match", async () => {
    const { add, notes, root } = await project();
    const story = await add("Uploads", { kind: "story", body: STORY, repos: ["mobile"], scope: "personal" });
    const decision = await add("Retry twice");
    expect(ids(await notes.search("retry", { kind: "story" }))).toEqual([story.id]);
    expect(ids(await notes.search("retry", { repo: "Mobile" }))).toEqual([story.id]);
    expect(ids(await notes.search("retry", { repo: basename(root) }))).toEqual([decision.id]);
    expect((await notes.search("retry", { section: "lesson" })).items).toMatchObject([
      { section: "Lessons", sentence: "Retrying inside the request starved the pool.", weak: false },
    ]);
    expect((await notes.search("retry kafka partitions")).items[0]?.weak).toBe(true);
  });

  test("shows a superseded note only as a redirect, except as of a day when it held", async () => {
    const { add, notes, clock, text } = await project();
    const old = await add("Sessions in memcached", { body: "Memcached is already there." });
    clock.date = "2026-06-01";
    const next = await add("Sessions in Postgres", {
      body: "They must survive a restart.",
      supersedes: [old.id],
    });

    expect((await notes.search("memcached")).items).toMatchObject([
      { id: next.id, redirectedFrom: [old.id] },
    ]);
    expect(await text("search", { words: "memcached" })).not.toContain("already there");
    expect(ids(await notes.search("sessions"))).toEqual([next.id]);
    expect(ids(await notes.search("sessions", { asOf: "2026-05-31" }))).toEqual([old.id]);
    expect(ids(await notes.search("sessions", { asOf: "2026-03-09" }))).toEqual([]);
    await notes.retract(next.id, "It never shipped.");
    expect(ids(await notes.search("sessions"))).toEqual([]);
  });

  test("keeps a note until its successor is valid", async () => {
    const { add, notes, clock } = await project();
    const old = await add("VAT is 19%", { key: "vat", value: "19" });
    const next = await add("VAT is 20%", {
      key: "vat",
      value: "20",
      validFrom: "2027-01-01",
      supersedes: [old.id],
    });
    expect(ids(await notes.search("vat"))).toEqual([old.id]);
    clock.date = "2027-01-01";
    expect(ids(await notes.search("vat"))).toEqual([next.id]);
  });

  test("reads the repository's other Markdown by section, when asked", async () => {
    const { notes } = await project({
      "docs/ops.md": "---\ntitle: x\n---\nOps\n===\n\nIntro.\n\n## Backups\n\nRestore with pgbackrest.\n",
    });
    expect((await notes.search("restore backups")).total).toBe(0);
    expect((await notes.search("restore backups", { docs: true })).items).toMatchObject([
      { kind: "doc", path: "docs/ops.md", line: 11, section: "Backups", title: "Ops" },
    ]);
  });
});

test("for finds what bears on a file, a folder or a symbol, closest first", async () => {
  const { notes } = await project({
    "src/cart.py": "",
    ...noteFile("glob", "applies_to: src/**"),
    ...noteFile("file", "anchors: src/cart.py"),
    ...noteFile("class", "anchors: src/cart.py#Cart"),
    ...noteFile("method", "anchors: src/cart.py#Cart.total"),
    ...noteFile("sibling", "anchors: src/cart.py#Cart.empty"),
    ...noteFile("elsewhere", "anchors: src2/cart.py"),
  });
  expect(ids(await notes.for("src/cart.py#Cart.total"))).toEqual(["class", "method", "file", "glob"]);
  expect(ids(await notes.for("src/cart.py"))).toEqual(["class", "file", "method", "sibling", "glob"]);
  expect(ids(await notes.for("src/new.py"))).toEqual(["glob"]);
  expect(ids(await notes.for("total"))).toEqual(["method"]);
  expect((await notes.for("src")).total).toBe(5);
});

test("personal notes are found from any repository, but their anchors only in their own", async () => {
  const { add } = await project({ "a.txt": "a" });
  await add("Prefer squash merges", { scope: "personal", anchors: ["a.txt"] });
  const root = scratchFolder({ "a.txt": "other" }).root;
  const elsewhere = await openDurableMemory({ root });
  expect((await elsewhere.search("squash")).items).toMatchObject([{ freshness: "unchecked" }]);
  expect((await elsewhere.for("a.txt")).total).toBe(0);

  const shared = await openDurableMemory({ root, shared: true });
  expect((await shared.search("squash")).total).toBe(0);
  await expect(shared.add({ kind: "guide", title: "Mine", scope: "personal" })).rejects.toThrow("hidden");
});

describe("reuse", () => {
  test("a quote is checked against the version that was shown", async () => {
    const { notes, write, text, errors } = await project(
      noteFile("pool", "", "Keep the pool at\nten connections."),
    );
    const { cite } = await notes.show("pool");
    write(noteFile("pool", "", "Keep the pool at twenty."));
    const story = (reused: string) => text("add", { kind: "story", title: "Tuning", reused: [reused] });

    await expect(story(`${cite} helped at twenty`)).rejects.toThrow(`not in ${cite}`);
    await expect(story("pool@0000ffff helped at twenty")).rejects.toThrow("has not shown");
    await story(`${cite} misled "pool at ten connections"`);
    await story("pool helped at twenty");
    expect(await text("show", { id: cite })).toContain("> ten connections.");
    expect(await errors()).toEqual([]);
    expect((await notes.stats()).reuse).toMatchObject({
      storiesThatReused: 2,
      quotes: { right: 2 },
      notes: [{ id: "pool", helped: 1, departed: 0, misled: 1 }],
    });

    await notes.remove("pool");
    expect(await text("stats")).toContain("Quotes: 2 unknown");
  });

  test("research mode wants the plan before any search, and the story keeps both", async () => {
    const { notes, add } = await project({
      ".agent/amk.json": '{ "notes": { "research": true } }',
      ...noteFile("pool"),
    });
    await expect(notes.search("pool")).rejects.toMatchObject({ code: "plan_required" });
    await notes.plan("Raise the limit.");
    await notes.search("pool");
    const { id } = await add("Tuning", { kind: "story", body: "Done." });
    expect((await notes.show(id)).body).toMatch(
      /Plan before searching\n\nRaise the limit\.\n\n## Searches\n\n- "pool": pool@\w{8}$/,
    );
    expect((await notes.stats()).research).toEqual({ stories: 1, storiesThatReused: 0 });
    await expect(notes.search("pool")).rejects.toMatchObject({ code: "plan_required" });
  });
});

test("a note is found by other forms of its words, in another language", async () => {
  const { add, notes } = await project();
  await add("Migracje tabel użytkowników są nieodwracalne");
  await add("Токены хранятся на серверах");
  const titles = async (query: string) =>
    (await notes.search(query)).items.map(({ title, weak }) => [title, weak]);
  expect(await titles("migracja tabela")).toEqual([["Migracje tabel użytkowników są nieodwracalne", false]]);
  expect(await titles("токен сервер")).toEqual([["Токены хранятся на серверах", false]]);
});
