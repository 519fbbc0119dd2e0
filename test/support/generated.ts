import { readFileSync } from "node:fs";
import { join } from "node:path";
import { format } from "prettier";
import { expect } from "vitest";
import { checkout } from "./run-amk.js";

const between = (name: string) => new RegExp(`(?<=<!-- ${name} -->)[^]*(?=<!-- /${name} -->)`);

/** The cells of the table between a page's `<!-- NAME -->` markers, header first. */
export function readTable(page: string, name: string) {
  const [text] = readFileSync(join(checkout, page), "utf8").match(between(name));
  const lines = text.match(/(?<=^\|)(?! -).*(?=\|$)/gm);
  return lines.map((line) => line.split("|").map((cell) => cell.trim()));
}

/** Holds that table to these rows. vitest's `--update` rewrites it. */
export async function expectTable(page: string, name: string, [header, ...rows]: string[][]) {
  const lines = [header, header.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`);
  const table = await format(lines.join("\n"), { parser: "markdown" });
  const path = join(checkout, page);
  const text = readFileSync(path, "utf8");
  expect(text).toMatch(between(name));
  await expect(text.replace(between(name), () => `\n\n${table}\n`)).toMatchFileSnapshot(path);
}
