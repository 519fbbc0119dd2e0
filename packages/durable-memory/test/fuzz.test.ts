import { readdirSync, readFileSync, rmSync } from "node:fs";
import { expect, test } from "vitest";
import { fuzzFiles } from "../../../test/support/fuzz.js";
import { noteFile, project } from "./project.js";

const CODE = { "src/refunds.py": "def refund(order):\n    return 90\n", "src/ledger.py": "" };
const FIELDS = `anchors:
  - src/refunds.py#refund # why
  - src/**/*.py
stamps:
  src/refunds.py#refund: 1:9f2c41d07be3a658
tags: [money, "a b"]
key: refund.days
value: "90"
owner: "@acme/payments"
valid-from: 2026-01-01
review-by: 2027-01-01
supersedes: [whole]`;
const BODY =
  "Disputes end, says [a page](../../docs/a.md).\n\n## Rejected alternatives\n\n- None: <!-- hm --> `x`\n\n```sh\n# a\n```";

function fixtures(folder: string) {
  const base = new URL(`fixtures/${folder}/`, import.meta.url);
  return Object.fromEntries(
    readdirSync(base).map((name) => [`old/${name}`, readFileSync(new URL(name, base), "utf8")]),
  );
}

test(
  "a note: reading never rewrites it, it hides no other, and an edit keeps it readable",
  { tags: "slow" },
  async () => {
    const made = await project({ ...CODE, ...noteFile("other") });
    const { notes } = made;
    const files = { ...noteFile("refunds", FIELDS, BODY), ...noteFile("frozen", FIELDS, BODY, "hazard") };
    await fuzzFiles(made, files, 10, async (path, text) => {
      const { items } = await notes.list({ all: true });
      expect(items.map(({ id }) => id)).toContain("other");
      const answers = [items, await notes.check(), await notes.search("disputes"), await notes.stats()];
      answers.push(
        await made.text("for", { path: "src/refunds.py" }),
        await made.text("compile", { dryRun: true }),
      );
      expect(made.read(path)).toBe(text);

      const note = items.find((each) => each.path === path);
      if (!note) return answers;
      const { body, title } = await notes.show(note.id);
      await notes.retract(note.id, "It was wrong.");
      expect(await notes.show(note.id)).toMatchObject({ title, body, status: "retracted" });
      return answers;
    });
  },
);

test("CODEOWNERS", async () => {
  const made = await project({ ...CODE, ...noteFile("frozen", FIELDS, BODY, "hazard") });
  const owners =
    "# Money\n[Section]\n* @acme/all\n/src/**/ref*.py @acme/payments a@example.com # why\ndocs/\\ a/\n";
  await fuzzFiles(made, { ".github/CODEOWNERS": owners }, 10, () => made.notes.check());
});

test.each([
  ["agentlore", fixtures("agentlore")],
  ["engmem", fixtures("engmem/sessions")],
  [
    "adr",
    {
      "old/0001-a.md":
        "# 1. Use SQLite\n\nDate: 2024-02-01\n\n## Status\n\nSuperseded by [2. B](0002-b.md)\n",
      "old/0002-b.md":
        "---\nstatus: accepted\ndate: 2025-03-01\n---\n# ADR-2: B\n\n* **Date:** 4 March 2025\n",
    },
  ],
])("an import from %s: each note that it reports can be read back", async (from, files) => {
  const made = await project(CODE);
  await fuzzFiles(made, files, 4, async () => {
    rmSync(made.path(".agent/notes"), { recursive: true, force: true });
    const report = await made.notes.import("old", { from, scope: "team" });
    expect((await made.notes.list({ all: true })).total).toBe(report.total);
    return report;
  });
});
