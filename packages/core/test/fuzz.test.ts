import { closeness, splitAnchor, tidyAnchor, whyUnusable } from "@amk/core/anchors";
import { listChanges } from "@amk/core/changes";
import { readBlock, removeBlock, writeBlock } from "@amk/core/edits";
import { listProjectFiles } from "@amk/core/files";
import { readTeamSkills } from "@amk/core/guidance";
import { redact } from "@amk/core/redact";
import { parseJsonc } from "@amk/core/text";
import { readUsage, recordUsage } from "@amk/core/usage";
import { expect, test } from "vitest";
import { fuzz, fuzzFiles, IS_THOROUGH } from "../../../test/support/fuzz.js";
import { scratchFolder, scratchRepository } from "../../../test/support/scratch.js";

test("anchors: a usable one stays inside the project, has one spelling, and can be matched", () => {
  const anchors = [
    "src/cart.ts#Cart.total()",
    ".\\app\\[id]\\(shop)\\a.tsx##own",
    "src/**/*.{ts,js}",
    "docs/C#/",
    "a.ts#f()/",
  ];
  return fuzz(anchors, 330, (written) => {
    const anchor = tidyAnchor(written);
    if (whyUnusable(anchor)) return;
    expect(splitAnchor(anchor).path).not.toMatch(/^\/|(^|\/)\.\.(\/|$)/);
    expect(tidyAnchor(anchor)).toBe(anchor);
    expect(closeness(anchor, { path: "src/cart.ts", symbol: "Cart" })).toBeGreaterThanOrEqual(0);
  });
});

test("managed blocks: whatever became of the markers, no line outside them is lost", () => {
  const page =
    writeBlock("# Rules\n\n```md\n<!-- amk:contract:begin -->\n```\n", "contract", "Old.") + "\nMine.\n";
  const lines = (text: string) => text.split(/[\r\n\ufeff]/).filter((line) => line.trim() !== "");
  return fuzz([page, page.replaceAll("\n", "\r\n")], 170, (text) => {
    const written = writeBlock(text, "contract", "New.");
    expect(readBlock(written, "contract")).toBe("New.");
    expect(lines(removeBlock(written, "contract"))).toEqual(lines(removeBlock(text, "contract")));
  });
});

test("JSON with comments: plain JSON reads as JSON.parse reads it", () =>
  fuzz(['{"a":[1,{"b":"// c"}],"d":null}', '{"__proto__":{"a":1}}'], 170, (text) => {
    let expected;
    try {
      expected = JSON.stringify(JSON.parse(text));
    } catch {
      return;
    }
    expect(JSON.stringify(parseJsonc(text))).toBe(expected);
  }));

test("JSON with comments: nesting beyond the stack is refused", () => {
  expect(() => parseJsonc("[".repeat(100_000))).toThrow(expect.objectContaining({ code: "invalid_json" }));
});

test("redaction: a second pass finds nothing more", () => {
  const secret = ["a1B2c3D4e5", "F6g7H8i9J0k1L2m3N4o5P6q7R8"].join("");
  const texts = [
    `export API_KEY="${secret}" # and ghp_${secret}`,
    `curl -u me:${secret} -H 'Authorization: Bearer ${secret}' https://me:${secret}@example.com/?token=${secret}`,
    `db:\n  password: ${secret}\n<password>${secret}</password>`,
    `-----BEGIN ${"PRIVATE"} KEY-----\n${secret}${secret}\n-----END PRIVATE KEY-----\nafter`,
  ];
  return fuzz(texts, 170, (text) => {
    const once = redact(text);
    expect(redact(text.toWellFormed()).isWellFormed()).toBe(true);
    expect(redact(once).split(secret).length).toBe(once.split(secret).length);
  });
});

test.runIf(IS_THOROUGH)("ignore files: no rule, however broken, lets a file of secrets in", () => {
  const folder = scratchFolder({ ".env": "", "src/a.ts": "", "src/deep/b [1].ts": "", "out/c.js": "" });
  const rules = "# mine\n/out/\n**/deep/*\\[1\\].ts\n!src/[a-c].ts\n*.lo? \n";
  return fuzzFiles(folder, { ".gitignore": rules, ".agentignore": rules }, 10, async () => {
    const listing = await listProjectFiles(folder.root);
    expect(JSON.stringify(listing.files)).not.toContain('".env"');
    return listing;
  });
});

test("a team's SKILL.md is either read or named as a problem", () => {
  const folder = scratchFolder();
  const text = "---\nname: ship\ndescription: >\n  Ships it.\nmetadata:\n  owner: [a, b]\n---\n\n# Ship\n";
  return fuzzFiles(folder, { ".agent/skills/ship/SKILL.md": text }, 30, () => {
    const found = readTeamSkills(folder.root);
    expect(found.skills.length + found.problems.length).toBe(1);
    return found;
  });
});

test("the usage log: a damaged line costs no other", () => {
  const folder = scratchRepository({ ".agent/memory/.gitignore": "*" });
  recordUsage(folder.root, { via: "cli", name: "def", text: "An answer.", ms: 5 });
  const path = ".agent/memory/usage/v1.jsonl";
  const line = folder.read(path).trim();
  return fuzz([line], 30, (text) => {
    folder.write({ [path]: `${line}\n${text}\n${line}\n` });
    const { records } = readUsage(folder.root);
    expect([records[0], records.at(-1)]).toMatchObject([JSON.parse(line), JSON.parse(line)]);
  });
});

test.runIf(IS_THOROUGH && process.platform === "linux")(
  "git's lists: a changed file is found under any name",
  () => {
    const repository = scratchRepository();
    return fuzz(["a b.ts", ':M 100644 "é".ts'], 2, async (text) => {
      const name = `f${text.toWellFormed().replace(/[/\0]/g, "").slice(0, 40).toWellFormed()}`;
      repository.write({ [name]: "before\n" });
      repository.commit();
      repository.write({ [name]: "after\n" });
      const changes = JSON.stringify(await listChanges(repository.root, { path: "", commit: "HEAD" }));
      expect(changes).toContain(JSON.stringify(name));
    });
  },
);
