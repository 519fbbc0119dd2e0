import { expect, test } from "vitest";
import { IS_THOROUGH } from "../support/fuzz.js";
import { attempt } from "./attempt.js";
import { note } from "./limit.js";

// Each pattern nearly fits its path, in more ways than could be tried one after another.
const NAME = "a".repeat(200);
const STARS = `${"*a".repeat(7)}*b`;
const GLOBSTARS = `${"**/a/".repeat(8)}b`;
const BRACES = `${"{a,a?}".repeat(100)}b`;
const DEEP = `${"a/".repeat(60)}a.ts`;
const FILES = { [`${NAME}.ts`]: "function kept() {}", [DEEP]: "function kept() {}" };
const BOTH_KEPT = /^(?=[^]*a\/a\.ts:1)(?=[^]*aa\.ts:1)/;
const bearsOn = (id: string, glob: string) => ({
  [`.agent/notes/${id}.md`]: note(id, `applies_to: ["${glob}"]\n`),
});
const NOTES = { ...bearsOn("x", STARS), ...bearsOn("y", GLOBSTARS), ...bearsOn("z", BRACES) };

test.runIf(IS_THOROUGH).each([
  {
    name: ".agentignore",
    files: { ...FILES, ".agentignore": `${STARS}\n!${STARS}\n${"*?".repeat(40)}b\n${"*[ab]".repeat(40)}b\n` },
    command: ["def", "kept"],
    says: BOTH_KEPT,
  },
  {
    name: "a .gitignore that amk reads itself, whose other lines still count",
    files: { ...FILES, ".gitignore": `${STARS}\n${GLOBSTARS}\nz.ts\n`, "z.ts": "function kept() {}" },
    command: ["def", "kept"],
    says: new RegExp(`${BOTH_KEPT.source}(?![^]*z\\.ts)`),
  },
  {
    name: "notes that are checked",
    files: { ...FILES, ...NOTES },
    command: ["notes", "check"],
    says: /x\.md[^]*y\.md[^]*z\.md/,
    status: 1,
  },
  {
    name: "a new note's anchor",
    files: FILES,
    command: ["notes", "add", "--kind", "decision", "--title", "Sums", "--anchor", STARS],
    says: /\*a\*b/,
    status: 2,
  },
  {
    name: "notes that a hook delivers",
    files: { ...FILES, ...NOTES, ...bearsOn("fits", `${"*a".repeat(7)}*.ts`) },
    command: ["hook", "claude-code"],
    input: JSON.stringify({
      hook_event_name: "PostToolUse",
      session_id: "s",
      tool_name: "Read",
      tool_input: { file_path: `${NAME}.ts` },
    }),
    git: true,
    says: /About fits/,
  },
  {
    name: "CODEOWNERS",
    files: {
      ...FILES,
      CODEOWNERS: `* @me\n${STARS} @other\n${GLOBSTARS} @other\n`,
      ".agent/notes/a.md": note(
        "a",
        `owner: "@me"\nenforcement: CODEOWNERS\napplies_to: ["**/*.ts"]\n`,
      ).replace("decision", "hazard"),
    },
    command: ["notes", "check"],
    says: /1 note/,
  },
  {
    name: "a route and the pattern that asks for it",
    files: { "app.js": `const app = require("express")();\napp.get("/${NAME}/${STARS}/c", () => {});` },
    command: ["routes", `/${"*a".repeat(40)}*z`],
    says: /^No/,
  },
  {
    name: "a policy",
    files: {
      "../home/policy.json": JSON.stringify({ version: 1, deny: [`pkg:npm/${"*a".repeat(40)}*b`] }),
    },
    command: ["tools", "plan", `npm:${NAME}@1.0.0`],
    says: /--approve/,
  },
])("patterns that backtrack, in $name", async ({ says, status = 0, ...trial }) => {
  expect(await attempt(trial)).toEqual({ status, output: expect.stringMatching(says) });
});
