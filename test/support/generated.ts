import { readFileSync } from "node:fs";
import { join } from "node:path";
import { format } from "prettier";
import { expect } from "vitest";
import { checkout } from "./run-amk.js";

/** Holds the table between a page's `<!-- NAME -->` markers to these rows. vitest's `--update` rewrites it. */
export async function expectTable(page: string, name: string, [header, ...rows]: string[][]) {
  const lines = [header, header.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`);
  const table = await format(lines.join("\n"), { parser: "markdown" });
  const path = join(checkout, page);
  const text = readFileSync(path, "utf8");
  const between = new RegExp(`(?<=<!-- ${name} -->)[^]*(?=<!-- /${name} -->)`);
  expect(text).toMatch(between);
  await expect(text.replace(between, () => `\n\n${table}\n`)).toMatchFileSnapshot(path);
}
