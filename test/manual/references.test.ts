import { existsSync } from "node:fs";
import { join, posix } from "node:path";
import { expect, test } from "vitest";
import { fencesOf, wordsOf } from "../support/markdown.js";
import { checkout } from "../support/run-amk.js";
import { PAGES } from "./pages.js";

const textOf = (path: string) => PAGES.find((page) => page.path === path)?.text ?? "";
const proseOf = (text: string) => fencesOf(text).reduce((rest, { source }) => rest.replace(source, ""), text);

/** The fragments that GitHub makes of a page's headings. */
function fragmentsOf(text: string) {
  const headings = proseOf(text).match(/(?<=^#+ ).*/gm) ?? [];
  return headings.map((heading) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );
}

test.each(PAGES)("the links of $path lead somewhere", ({ path, text }) => {
  const links = proseOf(text).match(/(?<=\]\()(?!https?:)[^)\s]+(?=\))/g) ?? [];
  const broken = links.filter((link) => {
    const [file, fragment] = link.split("#");
    const target = file === "" ? path : posix.join(posix.dirname(path), file);
    return fragment ? !fragmentsOf(textOf(target)).includes(fragment) : !existsSync(join(checkout, target));
  });
  expect(broken).toEqual([]);
});

// The release checks hold this page to what the built CLI prints.
const [overview, ...sections] = textOf("docs/commands.md").split(/^### /m);
const optionsIn = (text: string) =>
  text.replace(/--\[no-\](\w+)/g, "--$1 --no-$1").match(/(?<![\w-])--[a-z][\w-]*/g) ?? [];
const OPTIONS = new Map(
  sections.map((section) => [section.match(/^[\w -]+/)[0].trim(), optionsIn(overview + section)]),
);

/** Whether a command line names a command, or a group of them, and only options that it has. */
function isKnown(line: string) {
  const [first, second] = wordsOf(line).slice(1);
  const name = [`${first} ${second}`, first].find((each) => OPTIONS.has(each));
  const used = optionsIn(line.split(/ -- | \| | # /)[0]);
  if (name) return used.every((option) => OPTIONS.get(name).includes(option));

  const isGroup = [...OPTIONS.keys()].some((each) => each.startsWith(`${first} `));
  return isGroup && !/^[a-z]/.test(second ?? "");
}

test.each(PAGES)("the commands that $path names exist, with their options", ({ text }) => {
  const inProse = proseOf(text).match(/(?<=`)amk (?!(?:help|query|version)\b)[a-z][^`]*(?=`)/g) ?? [];
  const scripts = fencesOf(text).filter(({ language }) => language === "sh");
  const inScripts = scripts.flatMap(
    ({ body }) => body.replaceAll("\\\n", "").match(/(?<=^|^npx )amk [a-z].*/gm) ?? [],
  );
  expect([...inProse, ...inScripts].filter((line) => !isKnown(line))).toEqual([]);
});

test("the index lists every reference page", () => {
  const pages = PAGES.flatMap(({ path }) => path.match(/(?<=^docs\/)(?!README)[^/]+$/) ?? []);
  expect(pages).toContain("commands.md");
  expect(pages.filter((page) => !textOf("docs/README.md").includes(`](${page})`))).toEqual([]);
});

test("the guide has at most 8,000 words, with its output", () => {
  const guide = PAGES.filter(({ path }) => path.startsWith("docs/guide/"));
  expect(guide.map(({ path }) => path)).toContain("docs/guide/first-ten-minutes.md");
  expect(guide.flatMap(({ text }) => text.match(/\S+/g)).length).toBeLessThanOrEqual(8000);
});
