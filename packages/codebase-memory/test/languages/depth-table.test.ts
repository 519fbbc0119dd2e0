import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { format, resolveConfig } from "prettier";
import { expect, test } from "vitest";
import { LANGUAGES, isOutlined } from "../../src/languages/catalog.js";
import { OUTLINED } from "../../src/languages/outline/catalog.js";

const PAGE = fileURLToPath(new URL("../../../../docs/languages.md", import.meta.url));

const OUTLINES = Object.fromEntries(
  await Promise.all(OUTLINED.map(async ({ id, load }) => [id, (await load()).outline])),
);

function depthOf(family: string) {
  if (!isOutlined(family)) return ["yes", "traced", family];
  return ["no", Object.keys(OUTLINES[family].calls).length > 0 ? "by name" : "no", ""];
}

function table() {
  const tracedFirst = LANGUAGES.toSorted(
    (a, b) => Number(isOutlined(a.family)) - Number(isOutlined(b.family)),
  );
  const rows = [...new Map(tracedFirst.map(({ name, family }) => [name, family]))].map(([name, family]) => {
    const extensions = LANGUAGES.filter((each) => each.name === name).flatMap((each) => each.extensions);
    return [name, extensions.map((extension) => `\`.${extension}\``).join(" "), "yes", ...depthOf(family)];
  });
  const header = ["Language", "Files", "Definitions", "Imports", "Calls", "Family"];
  return [header, header.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n");
}

test("docs/languages.md is current (to rewrite it: npx vitest run depth-table --update)", async () => {
  const page = readFileSync(PAGE, "utf8").replace(
    /(?<=<!-- table -->)[^]*(?=<!-- \/table -->)/,
    `\n\n${table()}\n\n`,
  );
  const formatted = await format(page, { ...(await resolveConfig(PAGE)), filepath: PAGE });
  await expect(formatted).toMatchFileSnapshot(PAGE);
});
