import { existsSync, readdirSync, statSync, symlinkSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { scratchFolder } from "../../../test/support/scratch.js";
import { noteFile, project, TOKEN } from "./project.js";

describe("adding a note", () => {
  test("writes one file that a person can review", async () => {
    const { add, read } = await project({ "a.txt": "a" });
    const saved = await add("Refunds close after 90 days", {
      body: "Disputes end then.",
      rejected: ["No limit: the ledger closes."],
      evidence: ["PR #12"],
      anchors: ["./a.txt"],
      reviewBy: "1 June 2027",
    });
    expect(saved.id).toMatch(/^refunds-close-after-90-days-\w{6}$/);
    expect(
      read(saved.path)
        .replace(saved.id, "ID")
        .replace(/text:\w+/, "STAMP"),
    ).toBe(`---
format: 1
id: ID
kind: decision
title: Refunds close after 90 days
provenance: stated
created: "2026-03-10"
evidence:
  - "PR #12"
review_by: "2027-06-01"
anchors:
  - a.txt
stamps:
  a.txt: STAMP
---

Disputes end then.

## Rejected alternatives

- No limit: the ledger closes.
`);
  });

  test("gives writers at the same moment, with the same title, a file each", async () => {
    const { add, notes } = await project();
    await Promise.all(Array.from({ length: 20 }, () => add("返金は90日まで")));
    expect(await notes.check()).toMatchObject({ ok: true, notes: 20 });
  });

  test("keeps any title, evidence and value as it was given", async () => {
    const { add, notes } = await project();
    const word = fc.oneof(
      fc.constantFrom("#1", "a:", "@x", "-", "'", '"', "1.10", "no", "null", "---", "*", "[", "|"),
      fc.stringMatching(/^[a-zé日\\]{1,6}$/),
    );
    const line = fc.array(word, { minLength: 1, maxLength: 4 }).map((words) => words.join(" "));
    const property = fc.asyncProperty(line, async (text) => {
      const { id } = await add(text, { evidence: [text], key: "k", value: text, body: text });
      expect(await notes.show(id)).toMatchObject({ title: text, evidence: [text], value: text, body: text });
      await notes.remove(id);
    });
    await fc.assert(property, { seed: 5, numRuns: 80 });
  });

  test.each([
    ["body", { body: `Use ${TOKEN} to deploy.` }],
    ["evidence", { evidence: [`curl -H "Authorization: Bearer ${TOKEN}"`] }],
    ["value", { key: "db.password", value: "hunter2-Xk29fj" }],
  ])("refuses a secret in its %s, and does not repeat it", async (part, fields) => {
    const { add, path } = await project();
    const error = await add("Deploys", fields).catch((thrown) => thrown);
    expect(error).toMatchObject({ code: "secret_refused", message: expect.stringContaining(part) });
    expect(error.message).not.toContain(TOKEN);
    expect(existsSync(path(".agent"))).toBe(false);
  });

  test("does not take a note about secrets for one that holds them", async () => {
    const { add, errors } = await project({ "auth/password.py": "x", api_token: "y" });
    await add("Tokens expire", {
      key: "auth.token_ttl",
      value: "3600",
      anchors: ["auth/password.py", "api_token"],
    });
    await add("Rotate the API key", {
      key: "secret.store",
      value: "vault",
      body: "Set API_KEY=$FROM_VAULT.",
    });
    expect(await errors()).toEqual([]);
  });

  test("keeps a personal note out of the repository, for its owner alone", async () => {
    const { add, path, home } = await project();
    const saved = await add("Mine", { scope: "personal" });
    expect(saved.path.startsWith(home.root)).toBe(true);
    expect(statSync(saved.path).mode & 0o077).toBe(0);
    expect(existsSync(path(".agent/notes"))).toBe(false);
  });
});

describe("a note written by hand", () => {
  test("loads with partial front matter or none, and amk names what is missing", async () => {
    const { notes, text } = await project({
      ".agent/notes/Größe der Bilder.md": "# Bilder höchstens 2 MB\n\nSonst wird es langsam.\n",
      ".agent/notes/team/retry.md": "---\ntype: Dead End\nevidence: PR #12\nauthors: Ana\n---\nIt loops.",
      ".agent/notes/README.md": "About this folder",
    });
    expect((await notes.list()).items).toMatchObject([
      { id: "Größe-der-Bilder", kind: "guide", title: "Bilder höchstens 2 MB" },
      { id: "retry", kind: "dead-end", missing: ["id", "title", "provenance", "created"] },
    ]);
    expect((await notes.show("retry")).evidence).toEqual(["PR #12"]);
    const report = await text("check");
    expect(report).toContain("lacks id, title, provenance, created");
    expect(report).toContain('retry.md:4: warning incomplete: amk does not know the field "authors"');
    expect(report).toContain("Passed");
  });

  test.each([
    ["anchros: a.py", "anchors"],
    ["supercedes: old", "supersedes"],
    ["valid_untill: 2020-01-01", "valid_until"],
  ])("fails the gate when a slip such as %s would go unchecked", async (line, meant) => {
    const { text } = await project({ ".agent/notes/a.md": `---\n${line}\n---\nIt loops.` });
    const report = await text("check");
    expect(report).toContain("a.md:2: error malformed");
    expect(report).toContain(`fix: spell it "${meant}"`);
  });

  test("may leave out the quotes that YAML wants", async () => {
    const lines =
      "title: Cache: never on POST\nowner: @acme/web\napplies-to:\n- **/*.py\nkey: v\nvalue: 1.10\ntags: a, b";
    const { notes } = await project({ ".agent/notes/a.md": `---\n${lines}\n---\n` });
    expect(await notes.show("a")).toMatchObject({
      title: "Cache: never on POST",
      owner: "@acme/web",
      appliesTo: ["**/*.py"],
      value: "1.10",
      tags: ["a", "b"],
    });
  });

  test.each([
    "2026-03-24",
    "2026/3/24",
    "20260324",
    "24.03.2026",
    "24/03/2026",
    "3/24/2026",
    "24 March 2026",
    "Mar 24th, 2026",
    "24-Mar-2026",
    "2026-03-24T10:00:00Z",
    "2026年3月24日",
    "Tuesday, March 24, 2026",
  ])("may spell a date %s", async (date) => {
    const { notes } = await project(noteFile("a", `review_by: ${date}`));
    expect((await notes.show("a")).reviewBy).toBe("2026-03-24");
  });

  test.each(["03/04/2026", "2026-02-30", "soon"])("is told that %s is no certain date", async (date) => {
    const { notes } = await project(noteFile("a", `review_by: ${date}`));
    expect((await notes.check()).items).toMatchObject([
      { rule: "malformed", line: 7, message: expect.stringContaining("YYYY-MM-DD") },
    ]);
  });

  test("keeps its comments, line endings and byte order mark when amk edits it", async () => {
    const before =
      "\ufeff---\r\n# mine\r\nAnchors: [a.txt]\r\nstatus:   active # yes\r\n---\r\n\r\nBody  \r\n";
    const { notes, read } = await project({ "a.txt": "a", ".agent/notes/a.md": before });
    await notes.confirm(["a"]);
    expect(read(".agent/notes/a.md").replace(/stamps:\r\n {2}a\.txt: text:\w+\r\n/, "")).toBe(before);
    expect((await notes.show("a")).freshness).toBe("current");
  });

  test("keeps the comments inside a field that amk changes", async () => {
    const fields = (review: string, moved: string) =>
      `review_by: ${review} # ask legal: first\nanchors: # both\n  # the limit\n  - ${moved} # see: RFC\n  - c.txt\n  # - old.txt`;
    const { notes, read, errors } = await project({
      "b.txt": "b",
      "c.txt": "c",
      ...noteFile("a", fields("2020-01-01", "a.txt"), "Because.", "guide # one of: guide, story"),
    });
    await notes.confirm(["a"], { reviewBy: "2030-01-01", anchors: ["b.txt", "c.txt"] });
    expect(read(".agent/notes/a.md")).toContain(fields('"2030-01-01"', "b.txt"));
    await notes.confirm(["a"], { anchors: ["c.txt"] });
    expect(read(".agent/notes/a.md")).toContain("# the limit\n# see: RFC\nanchors: # both\n  - c.txt\n");
    expect(await errors()).toEqual([]);
  });

  test("loses no item of a list that amk could not read", async () => {
    const files = noteFile("a", "evidence:\n  - url: https://example.com\n    note: the incident");
    const { notes, read } = await project(files);
    await expect(notes.confirm(["a"], { evidence: ["more"] })).rejects.toThrow("list of texts");
    expect(read(".agent/notes/a.md")).toBe(files[".agent/notes/a.md"]);
  });

  test("has the same version however it was saved", async () => {
    const [text = ""] = Object.values(noteFile("a", "", "Zwei\nZeilen für Ü."));
    const { notes } = await project({
      ".agent/notes/lf.md": text,
      ".agent/notes/crlf.md": `\ufeff${String(text).replaceAll("\n", "\r\n")}\r\n`,
      ".agent/notes/loose.md": String(text).normalize("NFD").replace("Zwei\n", "Zwei\u00a0 "),
      ".agent/notes/wide.md": Buffer.from(`\ufeff${String(text)}`, "utf16le"),
    });
    const { items } = await notes.list();
    expect(items.map(({ version }) => version)).toEqual(Array(4).fill(items[0]?.version));
  });
});

describe("a file that cannot be parsed", () => {
  test.each([
    ["bad YAML", '---\nid: bad\ntitle: "open\n  tags: [\n---\n'],
    ["an open fence", "---\nid: bad\n"],
    ["conflict markers", "---\nid: bad\n---\n<<<<<<< HEAD\na\n=======\nb\n>>>>>>> other\n"],
    ["a newer format", "---\nformat: 2\nid: bad\n---\n"],
    ["binary data", "\0\0\0"],
  ])("with %s is never rewritten, and hides no other", async (_, text) => {
    const { notes, read, errors, warnings } = await project({
      ...noteFile("good"),
      ".agent/notes/bad.md": text,
    });
    expect((await notes.list()).items.map(({ id }) => id)).toEqual(["good"]);
    expect(warnings[0]).toContain("bad.md");
    expect(await errors()).toEqual(["malformed"]);
    await expect(notes.retract("bad", "wrong")).rejects.toMatchObject({ code: "note_unreadable" });
    await notes.confirm("all");
    expect(read(".agent/notes/bad.md")).toBe(text);
  });
});

describe("ids and anchors stay inside", () => {
  test.each(["../outside.txt", "/etc/hostname", "a/../../outside.txt", "C:\\a.txt", ".git/config", "../*"])(
    "%s is refused as an anchor, on the command line or in a file",
    async (anchor) => {
      const { add, errors } = await project(noteFile("a", `anchors: ['${anchor}']`));
      await expect(add("Out", { anchors: [anchor] })).rejects.toMatchObject({ code: "invalid_anchor" });
      expect(await errors()).toEqual(["malformed"]);
    },
  );

  test("an id is never a path", async () => {
    const { notes, errors, read } = await project({
      "x.md": "keep",
      ".agent/notes/a.md": "---\nid: ../../x\n---\n",
    });
    await expect(notes.remove("../../x")).rejects.toMatchObject({ code: "note_not_found" });
    expect(await errors()).toEqual(["malformed"]);
    expect(read("x.md")).toBe("keep");
  });

  test("links are not followed", async () => {
    const outside = scratchFolder({ "a.md": "# Outside" });
    const linkedFile = await project(noteFile("good"));
    symlinkSync(outside.path("a.md"), linkedFile.path(".agent/notes/a.md"));
    symlinkSync(outside.root, linkedFile.path("out"));
    expect((await linkedFile.notes.list()).total).toBe(1);
    await expect(linkedFile.add("Out", { anchors: ["out/a.md"] })).rejects.toMatchObject({
      code: "invalid_anchor",
    });

    const linkedFolder = await project({ ".agent/x": "" });
    symlinkSync(outside.root, linkedFolder.path(".agent/notes"));
    expect(await linkedFolder.errors()).toEqual(["malformed"]);
    await expect(linkedFolder.add("Out")).rejects.toMatchObject({ code: "link_refused" });
    expect(readdirSync(outside.root)).toEqual(["a.md"]);
  });
});
