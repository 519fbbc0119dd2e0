// A note that the gate did not check must not pass it.
import { renameSync, symlinkSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { scratchRepository } from "../../../test/support/scratch.js";
import { noteFile, project } from "./project.js";

const STAMPS = "stamps:\n  src/a.txt: text:0123456789abcdef";
const FIELDS = `id: a\nkind: decision\ntitle: A\nanchors:\n  - src/a.txt\n${STAMPS}`;
const STALE = `---\n${FIELDS}\n---\n\nBecause.\n`;
const errorsWith = async (files: Record<string, string>) => {
  const inFolder = Object.entries(files).map(([path, text]) => [`.agent/notes/${path}`, text]);
  return (await project({ "src/a.txt": "a", ...Object.fromEntries(inFolder) })).errors();
};

test.each([
  `<!-- markdownlint-disable -->\n${STALE}`,
  `# A\n\n${STALE}`,
  `Some words.\r\n${STALE.replaceAll("\n", "\r\n")}`,
  `\u200b${STALE}`,
  `---\nlayout: page\n---\n${STALE}`,
  STALE.slice(4),
  STALE.replaceAll("---", "----"),
  STALE.replaceAll("---", "—"),
  "```yaml\n" + FIELDS + "\n```\n",
  `<!--\n${FIELDS}\n-->`,
  '+++\nanchors = ["src/a.txt"]\n+++',
  '{\n  "anchors": ["src/a.txt"]\n}',
  "# A\n\nanchors: src/a.txt\n",
  "# A\n\n---\nReview-By: 2020-01-01\n---\n",
  "# A\n\n---\ntitle: A\nkind: hazard\n---\n",
])("fields outside the front matter fail: %j", async (text) => {
  expect(await errorsWith({ "a.md": text })).toEqual(["malformed"]);
});

test("such a note can still be found, and the finding points at the field", async () => {
  const { notes } = await project({ ".agent/notes/a.md": "# Refund window\n\n---\nanchors: [a.txt]\n---\n" });
  expect((await notes.search("refund window")).total).toBe(1);
  expect((await notes.check()).items[0]).toMatchObject({ severity: "error", line: 4 });
});

test.each([
  STAMPS,
  `about: [src/a.txt]\n${STAMPS}`,
  `# anchors: [src/a.txt]\n${STAMPS}`,
  "files: [src/a.txt]",
  "anchored_to: src/a.txt",
  "rests_on: src/a.ts#total",
  "amk:\n  anchors: [src/a.txt]",
  "expires: 2020-01-01",
  "review_date: 2020-01-01",
])("a check under another key fails: %j", async (lines) => {
  const { notes } = await project({ "src/a.txt": "a", ...noteFile("a", lines) });
  expect((await notes.check()).ok).toBe(false);
});

test.each(["a.mdx", "a.MD", "a.Markdown", "a.mkd", "deep/er/a.md"])(
  "%s is checked as a note",
  async (path) => {
    expect(await errorsWith({ [path]: STALE })).toEqual(["anchor-changed"]);
  },
);

test.each([
  "a.txt",
  "a",
  "a.md.txt",
  "a.md ",
  "a.yaml",
  "a.md.bak",
  ".a.md",
  ".old/a.md",
  "README.md",
  "../Note/a.md",
])("a note named %j fails", async (path) =>
  expect(await errorsWith({ [path]: STALE })).toEqual(["malformed"]),
);

test("so does a link that may lead to notes", async () => {
  const { path, errors } = await project({ ...noteFile("a"), "shared/b.md": STALE });
  symlinkSync(path("shared"), path(".agent/notes/team.notes"), "junction");
  expect(await errors()).toEqual(["malformed"]);
});

test("examples, prose, attachments, leftovers and other tools' fields pass", async () => {
  const example =
    "# How to\n\n```markdown\n" +
    STALE +
    "```\n\nSee the\nanchors: they hold the boat.\n\n    anchors: a.txt\n";
  const leftovers = ["a.md~", ".a.md.swp", "a.md.orig", "#a.md#", "a.md.12.amk-draft", ".trash/b.md"];
  const files = {
    "a.md": `---\nlink: https://example.com/a.php#top\nreviewer: Kim\nimage: a.png\n---\n${example}`,
    "README.md": example,
    "a.png": "\0",
    "data.bin": "\0\0\0\x01",
    "todo.txt": "kind: of late",
    ...Object.fromEntries(leftovers.map((name) => [name, STALE])),
  };
  expect(await errorsWith(files)).toEqual([]);
});

describe("in a sparse checkout", () => {
  async function sparse(note: object, ...cone: string[]) {
    const files = { "app/a.txt": "a", "lib/b.txt": "b", "lib/guard.sh": "", ".github/CODEOWNERS": "* @team" };
    const made = await project(files, { git: true });
    const saved = await made.add("A rule", { kind: "convention", ...note });
    await made.notes.compile();
    made.commit();
    made.git("sparse-checkout", "set", ...cone);
    return { ...made, id: saved.id };
  }

  test.each([["app"], ["--sparse-index", "app"], ["--no-cone", "/app/"]])(
    "notes outside it fail, and are not compiled away: %s",
    async (...cone) => {
      const { notes, errors, git, warnings } = await sparse({}, ...cone);
      expect(new Set(await errors())).toEqual(new Set(["not-checked"]));
      await expect(notes.compile()).rejects.toMatchObject({ code: "not_checked_out" });
      expect(warnings.join()).toContain("outside this sparse checkout");
      git("sparse-checkout", "disable");
      expect(await errors()).toEqual([]);
    },
  );

  test.each(["lib/b.txt", "lib", "**/*.txt"])(
    "the anchor %s is unchecked, and is not stamped again",
    async (anchor) => {
      const { notes, errors, read, id } = await sparse({ anchors: [anchor] }, "app", ".agent");
      const before = read(`.agent/notes/${id}.md`);
      expect(await errors()).toEqual(["not-checked"]);
      await expect(notes.confirm([id])).rejects.toThrow("outside this sparse checkout");
      await expect(notes.compile()).rejects.toMatchObject({ code: "not_checked_out" });
      expect(read(`.agent/notes/${id}.md`)).toBe(before);
    },
  );

  test("what is inside it is checked as ever, and what merely has to exist does", async () => {
    const hazard = { kind: "hazard", owner: "@team", enforcement: "lib/guard.sh" };
    const { errors, path } = await sparse(
      { ...hazard, anchors: ["app/a.txt"], appliesTo: ["lib/**"] },
      "app",
      ".agent",
    );
    expect(await errors()).toEqual([]);
    renameSync(path("app/a.txt"), path("app/c.txt"));
    expect(await errors()).toContain("anchor-moved");
  });

  test("a CODEOWNERS outside it is not called missing", async () => {
    const hazard = { kind: "hazard", owner: "@team", enforcement: "CODEOWNERS", appliesTo: ["app/**"] };
    expect(await (await sparse(hazard, "app", ".agent")).errors()).toEqual(["not-checked"]);
  });
});

test("an anchor in a submodule that is not checked out is unchecked", async () => {
  const { git, add, commit, notes, errors } = await project({ "a.txt": "a" }, { git: true });
  git(
    "-c",
    "protocol.file.allow=always",
    "submodule",
    "add",
    scratchRepository({ "b.txt": "b" }).root,
    "lib",
  );
  await add("Inside", { anchors: ["lib/b.txt"] });
  await add("Outside", { anchors: ["*.txt"] });
  commit();
  git("submodule", "deinit", "lib");
  expect(await errors()).toEqual(["not-checked"]);
  expect((await notes.check()).items[0].fix).toBe("git submodule update --init");
});

test("compiled notes hold no terminal escape and no HTML", async () => {
  const lines = 'owner: "<b>Kim\\e[2J"\nkey: a`b\nvalue: <i>';
  const body = "Return Result<T>\x1b]0;title\x07, or `Option<T>`. A stray ` <script>.";
  const { notes, read, errors } = await project(noteFile("a", lines, body, "convention"));
  await notes.compile();
  expect(read("AGENTS.md")).toContain(
    "- **About a** `` a`b = <i> ``. Return Result&lt;T>, or `Option<T>`. A stray \\` &lt;script>. Owner: &lt;b>Kim.\n",
  );
  expect(await errors()).not.toContain("compiled-block");
});
