// Core's reader is tested here, because this package has a full Markdown parser to judge it by.
import { readMarkdown } from "@amk/core/text";
import fc from "fast-check";
import MarkdownIt from "markdown-it";
import { expect, test } from "vitest";

const parser = new MarkdownIt();
const KINDS = {
  blockquote_open: "quote",
  list_item_open: "item",
  paragraph_open: "paragraph",
  heading_open: "heading",
  fence: "fence",
  hr: "rule",
  tr_open: "row",
};

const outline = (blocks) =>
  blocks.flatMap(({ kind, start, children = [] }) =>
    kind === "indented-code" ? [] : [`${kind} ${start}`, ...outline(children)],
  );

function expectSameBlocks(lines: string[]) {
  const tokens = parser.parse(`${lines.join("\n")}\n`, {}).filter(({ type }) => type in KINDS);
  const expected = tokens.map(({ type, map }) => `${KINDS[type]} ${map[0]}`);
  expect(outline(readMarkdown(lines, { asRendered: true }))).toEqual(expected);
}

test("blocks nest, start and end as a full parser has them", () => {
  const marks = fc.array(fc.constantFrom("", "", "- ", "* ", "1. ", "2) ", "> ", "  "), { maxLength: 2 });
  const text = fc.constantFrom(
    "",
    "",
    "words",
    "words",
    "# Title",
    "```",
    "````js",
    "~~~",
    "---",
    "===",
    "***",
  );
  const line = fc.tuple(marks, text).map(([before, rest]) => before.join("") + rest);
  fc.assert(fc.property(fc.array(line, { maxLength: 8 }), expectSameBlocks), { seed: 1, numRuns: 2_000 });
});

test.each([
  "Above\n| a | b |\n|---|:-:|\n| 1 | 2 \\| 3 |\nlast\n\nBelow",
  "- Cases:\n  a | b\n  -|-\n  1 | 2\n- next",
  "a | b\n--- | --- | ---",
  "-\ta\n\n\tb\n\t- c",
])("and in %j", (markdown) => expectSameBlocks(markdown.split("\n")));
