// Tests that no longer run.
import type { Finding } from "@amk/core";
import { counted, listed } from "@amk/core/output";
import { quoted } from "../wording.js";
import { separateComments } from "./comments.js";
import type { WorkFile } from "../work/work.js";
import type { Check } from "./check.js";
import { asFinding } from "./leftovers.js";
import { newLines, spender } from "./new-lines.js";

/** A skip with a condition, such as `skipIf`, says where the test does run, and is left alone. */
const SKIPS = [
  /\b(?:it|test|describe|context|suite)(?:\.\w+)?\.(?:skip|only|todo|fixme)\b/,
  /^\s*(?:[xf](?:it|describe|context)|xtest)[( ]/,
  /@(?:unittest\.)?(?:skip|expectedFailure)\b|\bmark\.(?:skip|xfail)\b/,
  /@(?:Disabled|Ignore)\b|\[Ignore\b|\((?:Skip) ?=|\bTEST\w*\(.*\bDISABLED_/,
];
/** Called at the top of a test's body, these skip it always. Any deeper, they are under a condition. */
const SKIP_CALLS =
  /^(?:\t[tb]\.Skip(?:f|Now)?\(| {4}pytest\.skip\(| {8}(?:self\.skipTest|\$this->markTest(?:Skipped|Incomplete))\()/;
/** Rust keeps its tests in any file. */
const RUST_SKIP = /#\[ignore\b/;

export const skippedTests: Check = {
  kind: "skipped-test",
  title: "Tests skipped, or singled out",
  find: ({ files }) =>
    newLines(
      files,
      /skip|only|todo|fixme|\b[xf](?:it|describe|context|test|fail)|ignore|disabled|expected|markTest/i,
    )
      .filter(
        ({ file, code }) =>
          RUST_SKIP.test(code) ||
          (file.role === "test" && [...SKIPS, SKIP_CALLS].some((skip) => skip.test(code))),
      )
      .map(asFinding),
};

const TITLED = /^\s*[xf]?(?:it|test|specify|scenario)(?:\.\w+)*[( ]\s*(["'`])(?<name>.+?)\1/;
/** A test for each row of a table, whose title follows the table. */
const TABLED = /^\s*(?:it|test)(?:\.\w+)*\.(?:each|for)\b/;
const TITLE_AFTER_TABLE = /[)`]\(\s*(["'`])(?<name>.+?)\1/;
const MAX_TABLE_LINES = 200;
const NAMED = /\b(?:def|func|function|fn|fun|void) (?<name>[Tt]est\w*)|^TEST\w*\(\w+, *(?<title>\w+)/;
const MARKED = /^\s*(?:#\[(?:\w+::)?test\b|@(?:Parameterized)?Test\b|\[(?:Fact|Theory|Test|TestMethod)\b)/;
const DECLARED = /^[^@#[]*?(?<name>\b\w+|`[^`]+`)\(/;

/** The tests in one version of a file, by line. One in a comment or a string is none. */
function testsIn(path: string, text: string | undefined): Map<number, string> {
  const lines = text?.split("\n") ?? [];
  const tests = new Map<number, string>();
  let isMarked = false;
  for (const [at, code] of separateComments(path, text ?? "").code.entries()) {
    const line = code.trim() === "" ? "" : (lines[at]?.slice(0, 500) ?? "");
    isMarked ||= MARKED.test(code);
    const titled = TABLED.test(code)
      ? TITLE_AFTER_TABLE.exec(lines.slice(at, at + MAX_TABLE_LINES).join("\n"))
      : TITLED.exec(line);
    const groups = (titled ?? NAMED.exec(code) ?? (isMarked ? DECLARED.exec(line) : null))?.groups;
    const name = groups?.name ?? groups?.title;
    if (name === undefined) continue;
    tests.set(at + 1, name);
    isMarked = false;
  }
  return tests;
}

export const deletedTests: Check = {
  kind: "deleted-test",
  title: "Tests deleted",
  find({ files }) {
    const versions = files
      .filter(({ role, path, hunks }) => (role === "test" || path.endsWith(".rs")) && hunks.length > 0)
      .map((file) => ({
        file,
        old: testsIn(file.was ?? file.path, file.before),
        now: testsIn(file.path, file.after),
      }));
    const stillExists = spender(versions.flatMap(({ now }) => [...now.values()]));
    const existed = new Set(versions.flatMap(({ old }) => [...old.values()]));

    return versions.flatMap(({ file, old, now }) => {
      const lost = [...old].filter(([, name]) => !stillExists(name));
      const gained = [...now].filter(([, name]) => !existed.has(name)).map(([line]) => line);
      return lostIn(file, lost, gained);
    });
  },
};

/** A test that gave its place to a new one was renamed or rewritten. */
function lostIn(
  { path, hunks }: WorkFile,
  lost: readonly [number, string][],
  gained: readonly number[],
): Finding[] {
  return hunks.flatMap(({ line, added, oldLine, removed }) => {
    const gone = lost.filter(([at]) => at >= oldLine && at < oldLine + removed.length);
    const replacements = gained.filter((at) => at >= line && at < line + added.length);
    if (gone.length <= replacements.length) return [];
    const names = listed(
      gone.map(([, name]) => quoted(name, 80)),
      3,
    );
    const instead = replacements.length > 0 ? `, with ${replacements.length} new in their place` : "";
    return { path, line, text: `${counted(gone.length, "test")} gone${instead}: ${names}` };
  });
}
