// Core's Markdown helpers are tested here, because this package has a Markdown parser to judge them by.
import { codeSpan, markdownBlocks, markdownLine } from "@amk/core/output";
import fc from "fast-check";
import MarkdownIt from "markdown-it";
import { expect, test } from "vitest";
import { markdownText } from "../../tool-provisioning/src/audit/escape.js";
import { PRD_PATH, project } from "./project.js";

const parser = new MarkdownIt({ html: true });
const PIECES = [
  "<T>",
  "<!--",
  "-->",
  "</b>",
  "`",
  "``",
  "\\",
  " ",
  "a",
  "*",
  "\x1b[31m",
  "\x1b",
  "\x9b",
  "\u202e",
  "\r",
];
const textOf = (pieces: string[]) =>
  fc.array(fc.constantFrom(...pieces), { maxLength: 14 }).map((all) => all.join(""));
const settings = { seed: 1, numRuns: 2_000 };

function expectInert(markdown: string) {
  const tokens = parser
    .parse(`${markdown}\n\n## Next`, {})
    .flatMap((token) => [token, ...(token.children ?? [])]);
  expect(tokens.filter(({ type }) => type.startsWith("html_"))).toEqual([]);
  expect(tokens.at(-1)?.type).toBe("heading_close");
  expect(markdown).not.toMatch(/[^\P{Cc}\n\t]|\u202e/u);
}

test("pieces of a line hold no HTML or escape, whatever stands beside them", () => {
  const text = textOf([...PIECES, "\n", "~~~"]);
  const line = (a: string, b: string, c: string) =>
    `- ${markdownLine(a)} ${codeSpan(`x${b}`)} ${markdownText(c)}`;
  fc.assert(
    fc.property(text, text, text, (a, b, c) => expectInert(line(a, b, c))),
    settings,
  );
});

test("nor do blocks, and they do not swallow what follows", () => {
  const text = textOf([...PIECES, "\n", "\n\n", "\n```\n", "\n~~~", "\n- ", "\n# ", "\n> ", "\n    "]);
  fc.assert(
    fc.property(text, (markdown) => expectInert(markdownBlocks(markdown))),
    settings,
  );
});

test.each([
  "**Bold**, a < b, `Vec<T>` and <https://example.com>",
  "A `wrapped\nVec<T>` span",
  "```rust\nfn f() -> Result<T> {}\n```",
  "- Item\n\n  ```\n  <div>\n  ```",
  "Code:\n\n    Vec<T>",
])("%j stays as it is", (markdown) => expect(markdownBlocks(markdown)).toBe(markdown));

test("a spec's title is text in its files", async () => {
  const { specs, read } = await project({});
  await specs.scaffold("retry", { title: "Return \x1b[1mResult<T>" });
  expect(read(PRD_PATH)).toMatch(/^# Return Result&lt;T>\n/);
  expect((await specs.status("retry")).title).toBe("Return Result<T>");
});
