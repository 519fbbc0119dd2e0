import { chmodSync, linkSync, lstatSync, readdirSync, statSync, symlinkSync } from "node:fs";
import { EditPlan, readBlock, removeBlock, writeBlock } from "@amk/core/edits";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { scratchFolder } from "../../../test/support/scratch.js";

const BEGIN = "<!-- amk:notes:begin -->";
const END = "<!-- amk:notes:end -->";
const withCode = (code: string) => expect.objectContaining({ code });

describe("a managed block", () => {
  test("is added at the end, and then replaced where it stands", () => {
    const first = writeBlock("# Rules\n", "notes", "one");
    expect(first).toBe(`# Rules\n\n${BEGIN}\n\none\n\n${END}\n`);
    expect(writeBlock(`${first}\nMine.\n`, "notes", "two")).toBe(
      `# Rules\n\n${BEGIN}\n\ntwo\n\n${END}\n\nMine.\n`,
    );
  });

  test("takes the file's line endings, and keeps its byte order mark", () => {
    expect(writeBlock("\ufeffa\r\n", "notes", "x\ny")).toBe(
      `\ufeffa\r\n\r\n${BEGIN}\r\n\r\nx\r\ny\r\n\r\n${END}\r\n`,
    );
  });

  test("is not mistaken for an example in a code fence, or for a mention", () => {
    const page = `\`\`\`md\n${BEGIN}\nsample\n${END}\n\`\`\`\nSee ${BEGIN}.\n`;
    expect(readBlock(page, "notes")).toBeUndefined();
    expect(readBlock(writeBlock(page, "notes", "real"), "notes")).toBe("real");
  });

  test("cannot be ended early by its own body", () => {
    expect(removeBlock(writeBlock("a\n", "notes", `x\n${END}\ny`), "notes")).toBe("a\n");
  });

  test.each([`${BEGIN}\nmine\n`, `${END}\n${BEGIN}\n`, `${BEGIN}\n${END}\n${BEGIN}\n${END}\n`])(
    "with markers that do not pair up is refused: %j",
    (text) => expect(() => writeBlock(text, "notes", "x")).toThrow(withCode("block_damaged")),
  );

  test("is written once, read back, and removed without a trace", () => {
    const lines = fc.array(fc.constantFrom("", "# Title", "text é", "```", "~~~", "<!-- other -->"));
    const comments = fc.constantFrom("html", "hash");
    const property = fc.property(lines, fc.constantFrom("\n", "\r\n"), comments, (rows, ending, style) => {
      const [text, options] = [rows.map((row) => row + ending).join(""), { comments: style }];
      const written = writeBlock(text, "notes", "a\nb", options);
      expect(writeBlock(written, "notes", "a\nb", options)).toBe(written);
      expect(readBlock(written, "notes", options)).toBe("a\nb");
      expect(removeBlock(written, "notes", options)).toBe(text);
    });
    fc.assert(property, { seed: 4 });
  });
});

describe("a plan", () => {
  test("writes nothing until it is applied, and prints a diff that git accepts", () => {
    const files = { "a.md": "one\n", "gone.md": "old\n" };
    const [planned, patched] = [scratchFolder(files), scratchFolder(files)];
    const plan = new EditPlan(planned.root);
    plan.write("a.md", `${plan.readText("a.md")}two\n`);
    plan.write("new/b.md", "new\n");
    plan.remove("gone.md");
    expect(planned.read("a.md")).toBe("one\n");

    patched.write({ "plan.diff": plan.diff() });
    patched.git("apply", "plan.diff");
    plan.apply();
    for (const folder of [planned, patched]) {
      expect([folder.read("a.md"), folder.read("new/b.md")]).toEqual(["one\ntwo\n", "new\n"]);
      expect(readdirSync(folder.root)).not.toContain("gone.md");
    }
  });

  test("keeps links, hard links and permissions", () => {
    const folder = scratchFolder({ "a.md": "a", "own.md": "own" });
    symlinkSync("later.md", folder.path("link.md"));
    linkSync(folder.path("a.md"), folder.path("twin.md"));
    chmodSync(folder.path("own.md"), 0o600);
    const plan = new EditPlan(folder.root);
    for (const path of ["link.md", "a.md", "own.md"]) plan.write(path, "new");
    expect(plan.readText("later.md")).toBe("new");
    plan.apply();

    expect(lstatSync(folder.path("link.md")).isSymbolicLink()).toBe(true);
    expect([folder.read("later.md"), folder.read("twin.md")]).toEqual(["new", "new"]);
    expect(statSync(folder.path("own.md")).mode & 0o777).toBe(0o600);
  });

  test("follows no project link out of the project, or into .git", () => {
    const folder = scratchFolder({ ".git/config": "" });
    symlinkSync(scratchFolder().root, folder.path("out"));
    symlinkSync(".git/config", folder.path("in"));
    for (const path of ["out/a.md", "in", "../a.md"]) {
      expect(() => new EditPlan(folder.root).write(path, "x")).toThrow(withCode("link_refused"));
    }
  });

  test("that fails halfway changes nothing", () => {
    const folder = scratchFolder({ "a.md": "one" });
    const plan = new EditPlan(folder.root);
    for (const path of ["a.md", "clash/inner.md", "clash"]) plan.write(path, "two");
    expect(() => plan.apply()).toThrow(withCode("write_failed"));
    expect([readdirSync(folder.root), folder.read("a.md")]).toEqual([["a.md"], "one"]);
  });

  test("does not overwrite what was edited after it was read", () => {
    const folder = scratchFolder({ "a.md": "one" });
    const plan = new EditPlan(folder.root);
    plan.write("a.md", "two");
    folder.write({ "a.md": "theirs" });
    expect(() => plan.apply()).toThrow(withCode("file_changed"));
    expect([readdirSync(folder.root), folder.read("a.md")]).toEqual([["a.md"], "theirs"]);
  });

  test("refuses text that it could not write back", () => {
    const folder = scratchFolder({ "a.md": Buffer.from("café", "latin1") });
    expect(() => new EditPlan(folder.root).readText("a.md")).toThrow(withCode("not_utf8"));
  });
});
