import { expect, test } from "vitest";
import { IS_THOROUGH } from "../support/fuzz.js";
import { attempt } from "./attempt.js";
import { note } from "./limit.js";

// Within every limit, but a pattern that backtracks would spend many minutes on each.
const run = (text: string, length = 900_000) => "".padEnd(length, text);
const [SPACES, BLANK_LINES] = [run(" ", 480_000), run("\n", 480_000)];

test.runIf(IS_THOROUGH).each([
  {
    name: "source files and manifests",
    files: {
      "a.sql": `${run("\n")}CREATE TABLE kept (id int);`,
      "a.m": `${run("\n")}void kept() {}`,
      "a.tsx": `export const kept = () => <p>a${run(" ")}b</p>;`,
      "a.py": `def kept():\n    """A${run("\n")}b"""`,
      "a.go": "package a\nfunc kept() {}",
      "go.mod": `${run("\n")}go 1.24\nmodule a`,
    },
    command: ["def", "kept"],
    says: /a\.go[^]*a\.m[^]*a\.py[^]*a\.tsx[^]*a\.sql/,
  },
  {
    name: "a document to cite",
    files: { "a.ts": "function kept() {}" },
    input: `${run("`")}a\n${`\`kept\`${run("[", 19_000)}x a.ts:1${run(" ", 900)}x \`kept\`\n`.repeat(50)}`,
    command: ["cite"],
    says: /citations/,
  },
  {
    name: "notes",
    files: {
      ".agent/notes/a.md": `${note("a")}\n${SPACES}Zebras.`,
      ".agent/notes/b.md": note("b", `${SPACES}\ntags: [zebras]\n`),
    },
    command: ["notes", "search", "zebras"],
    says: /About a/,
  },
  {
    name: "decision records",
    files: { "adr/first.md": `# Zebras\n${BLANK_LINES}Why.\n\nStatus: accepted\n` },
    command: ["notes", "import", "adr"],
    says: /1 team note/,
  },
  {
    name: "an ignore file",
    files: {
      ".agentignore": `out/\n!${run("src/", 100_000)}a.ts\n!${run("a/", 4_900)}\n`,
      "out/a.ts": "",
      "a.ts": "function kept() {}",
    },
    command: ["def", "kept"],
    says: /a\.ts:1/,
  },
])("long runs of one character in $name", async ({ says, ...trial }) => {
  expect(await attempt(trial)).toEqual({ status: 0, output: expect.stringMatching(says) });
});
