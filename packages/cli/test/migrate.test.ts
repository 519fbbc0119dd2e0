import { join } from "node:path";
import { expect, test } from "vitest";
import { paragraphDigest, splitDocument } from "../src/setup/python-kit/documents.js";
import { project, snapshot } from "./project.js";

const ts = "2026-03-04T05:06:07Z";
const lines = (...records) =>
  records.map((record) => `${JSON.stringify({ ts, session_id: "s1", ...record })}\n`).join("");
const SECRET = `ghp_${"a1B2".repeat(9)}`;
const hook = (command) => ({ type: "command", command });
const KITS_HOOK = hook("python3 .agent/skills/session-memory/hooks/stop.py");

const KIT = {
  "cart.py": "def total():\n    pass\n\ndef checkout():\n    total()\n",
  ".gitignore": ".agent/memory/session/\n",
  "AGENTS.md": "Run `make gone`.\n",
  Makefile: "all:\n",
  ".agent/skills/codebase-memory/query.py": "def kits_own():\n    pass\n",
  ".agent/skills/codebase-memory/SKILL.md": "---\nname: codebase-memory\ndescription: Theirs\n---\nText\n",
  ".claude/settings.json": JSON.stringify({ hooks: { Stop: [{ hooks: [hook("./ours.sh"), KITS_HOOK] }] } }),
  ".mcp.json": JSON.stringify({ mcpServers: { kit: { args: [".agent/skills/mcp-bridge/server.py"] } } }),
  ".agent/memory/graph/manifest.json": "{}",
  ".agent/memory/session/entries.jsonl": lines(
    { id: "a1", kind: "prompt", text: `Why is the cart rounded twice? ${SECRET}` },
    { id: "a2", kind: "note", text: "Prices are integers of cents" },
  ),
  ".agent/memory/NOTES.md": `\ufeff- [verified 2026-03-04] checkout sums once — cart.py:5\r\n- [stated] the token is ${SECRET}\r\n`,
  ".agent/memory/learning/recap-log.jsonl": lines({ task: "rounding", summary: "Rounded once.", files: [] }),
  ".agent/memory/learning/quiz-log.jsonl": `${lines({ topic: "cents", result: "partial" })}{"cut`,
  ".agent/memory/learning/profile-log.jsonl": lines({ level: "new" }, { level: "some" }),
  ".agent/memory/tools/registry.local.json": JSON.stringify([
    { name: "docx", kind: "pip", install_cmd: ["pip", "install", "python-docx==1.1.2"] },
    { name: "script", kind: "pip", install_cmd: ["touch", "ran"] },
  ]),
};

test("init takes over from the Python kit, and uninstall puts it back", { tags: "slow" }, async () => {
  const app = project(KIT);
  app.commit();
  const files = () => snapshot(app.root, /^(\.git|\.agent\/memory\/usage)(\/|$)/);
  const before = files();

  const offered = await app.amk("init --hooks");
  expect(offered.stdout).toMatch(
    /--migrate" would:[^]*2 symbols[^]*hooks are wired[^]*AGENTS.md: 1 stale claim/,
  );
  expect(app.read(".claude/settings.json")).toBe(KIT[".claude/settings.json"]);
  expect(Object.keys(files())).not.toContain(".claude/skills/codebase-memory");

  const done = await app.amk("init --hooks --migrate");
  expect(done).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/2 entries[^]*2 team notes[^]*1 recap[^]*1 quiz[^]*1 tool/),
  });
  expect(app.read(".claude/settings.json")).toMatch(/^(?![^]*stop\.py)(?=[^]*amk\.cjs)[^]*ours\.sh/);
  expect(app.json(".agent/tools.json").tools).toMatchObject([{ package: "pypi:python-docx==1.1.2" }]);
  const stored = await Promise.all(["session list", "notes list", "recap familiarity"].map(app.amk));
  expect(stored.map(({ stdout }) => stdout).join()).toMatch(
    /twice\? \[REDACTED\][^]*is \[REDACTED\][^]*some/,
  );
  expect((await app.amk("init --yes")).stdout).not.toContain("Python");
  expect((await app.amk("query callers --fuzzy TOT")).stdout).toContain("checkout");
  expect((await app.amk("query --limit 3 arch")).stdout).toContain("2 symbols");

  await app.amk("uninstall");
  expect(files()).toEqual(before);

  // The private memory stayed, so none of it is new. Settings that are edited meanwhile get the kit's hook back.
  expect((await app.amk("init --migrate")).stdout).not.toMatch(/import +\d+ (entr|recap|quiz)/);
  app.write({ ".claude/settings.json": '{ "model": "a" }' });
  await app.amk("uninstall");
  expect(app.json(".claude/settings.json")).toEqual({
    model: "a",
    hooks: { Stop: [{ hooks: [KITS_HOOK] }] },
  });
});

test("of a document, only the kit's paragraphs go", () => {
  const kits = [
    "# Title",
    "---",
    ...["one", "two", "three", "four"].map((word) => `The kit's paragraph number ${word}`),
  ];
  const known = new Set(kits.map(paragraphDigest));
  const text = `${kits.join("\n\n")}\nOur line\n\n---\n\nOur rule\n`.replaceAll("\n", "\r\n");
  expect(splitDocument(text, known)?.rest).toMatch(/^Our line\r\n[^]*Our rule\r\n$/);
  expect(splitDocument("# Title\n\nOurs\n", known)).toBeUndefined();
});

test("a host's memory is checked and imported, without other projects'", { tags: "slow" }, async () => {
  const app = project({ "package.json": '{ "scripts": { "dev": "x" } }' });
  const folder = `.claude/projects/${app.root.replace(/[^A-Za-z\d]/g, "-")}/memory`;
  const group = (cwd, fact) =>
    `# Task Group: a\napplies_to: cwd=${cwd}; reuse_rule=b\n\n## Reusable knowledge\n\n- ${fact} [Task 1]\n\n`;
  app.home.write({
    [`${folder}/MEMORY.md`]: "- [Tests](tests.md) — how to test\n- Deploys wait for Monday\n",
    [`${folder}/tests.md`]:
      "---\nname: tests\ndescription: Tests: how\ntype: feedback\n---\nRun `npm run check`.\n",
    ".codex/memories/MEMORY.md":
      group(app.root, "The queue is slow") + group("/elsewhere", "Run `npm run other`"),
  });
  const { stdout } = await app.amk("doctor");
  expect(stdout).toMatch(/WARN +instructions .*tests\.md has 1 stale claim/);
  expect(stdout).not.toContain("run other");

  const take = async (path) => (await app.amk(`notes import ${join(app.home.root, path)}`)).stdout;
  expect(await take(`${folder}/MEMORY.md`)).toContain("Imported 2 personal notes");
  expect(await take(folder)).toContain("Imported 0");
  expect(await take(".codex/memories/MEMORY.md")).toContain("Imported 1 personal note ");
  expect((await app.amk("version")).stdout).toBe((await app.amk("--version")).stdout);
});
