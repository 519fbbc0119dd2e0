import { composeSkills } from "@amk/core";
import { skill } from "@amk/codebase-memory/skill";
import { estimateTokens } from "@amk/core/output";
import { expect, onTestFinished, test } from "vitest";
import { scratchFolder } from "../../../test/support/scratch.js";

test("show outlines a long symbol, and gives the part that is asked for", async () => {
  const times = (count, text) => Array.from({ length: count }, (_, at) => text(at)).join("");
  const key = `-----BEGIN PRIVATE KEY-----\n${"MIIEvQIBADANBgkqhkiG9w0BAQEFAASC\n".repeat(3)}-----END PRIVATE KEY-----`;
  const { root } = scratchFolder({
    "db.go": `package db\n\nvar migrations = []func() error{\n${times(120, (at) => `\tfunc() error {\n\t\treturn run("alter table feeds add column c${at}")\n\t},\n`)}}\n`,
    "cart.py": `class Cart:\n${times(8, (at) => `    def step${at}(self):\n${"        self.total = self.total + 1\n".repeat(20)}`)}`,
    "key.py": `def key():\n    pem = """${key}"""\n    return pem\n`,
  });
  const kit = composeSkills({ root, skills: [skill] });
  onTestFinished(() => kit.close());
  const show = async (symbol, lines?) => (await kit.run("show", { symbol, lines })).text;

  const outline = await show("migrations");
  expect(estimateTokens(outline)).toBeLessThan(700);
  expect(outline).toMatch(
    /361-364 {2}return run\(.*c119"\)\nFor a part: amk show .*migrations.* --lines 361-364/,
  );
  expect(await show("migrations", "361-364")).toMatch(/^db.go:361-364 .*\n\tfunc.*\n.*c119.*\n\t},\n}$/);
  expect(await show("migrations", "all")).toContain("c57");
  expect((await kit.run("show", { symbol: "migrations" })).data.items[0].source).toContain("c57");
  expect(await show("Cart")).toContain("\n  23-43  def step1(self)\n");

  expect(await show("key", "4-7")).toBe("key.py:4-7  function key\n\n\n\n    return pem");
  for (const lines of ["900-910", "9-2", "end"])
    await expect(show("Cart", lines)).rejects.toMatchObject({ code: "invalid_input" });
});
