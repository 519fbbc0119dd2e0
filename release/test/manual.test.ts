// The manual's programs and install commands, which need packed packages. test/manual runs its other commands.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, inject, test } from "vitest";
import { PAGES } from "../../test/manual/pages.js";
import { codeBlocks } from "../../test/support/markdown.js";
import { checkout } from "../../test/support/run-amk.js";
import { scratchFolder } from "../../test/support/scratch.js";
import { SHOP } from "../../test/support/shop.js";
import { consumer } from "./support/consumer.js";
import { expectToRun } from "./support/program.js";

const blocksOf = (path: string, language: string) =>
  codeBlocks(PAGES.find((page) => page.path === path).text, language);

/** The programs in examples/ have their own tests, so a page may quote them. */
const EXAMPLES = ["vercel-ai", "langchain"].map((name) =>
  readFileSync(join(checkout, "examples", name, "agent.ts"), "utf8"),
);
const isQuoted = (block: string) => EXAMPLES.some((example) => example.includes(block));

const GUIDE = "docs/guide/your-own-program.md";

/** The guide's blocks make one program, and the page on extending the code graph sketches files of amk's own source. */
const OTHERS = new Set([GUIDE, "docs/extending.md"]);
const WITH_PROGRAMS = PAGES.filter(({ path }) => path.startsWith("docs/") && !OTHERS.has(path))
  .map(({ path }) => ({ path, programs: blocksOf(path, "ts").filter((block) => !isQuoted(block)) }))
  .filter(({ programs }) => programs.length > 0);

const withoutDates = (text: string) => text.replace(/\d{4}-\d\d-\d\d/g, "").trim();

// The pages share one project, so that each package is installed once.
test("the manual's programs compile and run, and the guide's prints what its page shows", () => {
  // The guide's program would otherwise find the names that it asks about in itself.
  const project = consumer({ ...SHOP, ".gitignore": "node_modules\nexample.*\n" });
  const printed = expectToRun(project, blocksOf(GUIDE, "ts").join("\n"));
  expect(withoutDates(printed)).toBe(withoutDates(blocksOf(GUIDE, "text").join("\n")));

  for (const { path, programs } of WITH_PROGRAMS) {
    for (const program of programs) expect.soft(() => expectToRun(project, program), path).not.toThrow();
  }
});

/** Runs a page's lines that match, once `npm run tarballs` has run. */
function follow(path: string, pattern: RegExp) {
  const project = consumer({ ...SHOP, ".npmrc": "" });
  const lines = blocksOf(path, "sh").flatMap((block) =>
    block.split("\n").filter((line) => pattern.test(line)),
  );
  expect(lines).not.toEqual([]);

  // The reader uses an agent host, which init knows by its folder.
  const home = scratchFolder({ ".claude/settings.json": "{}" });
  const { tarballs } = inject("release");
  for (const line of lines) {
    project.shell(line.replace(/\S*\/tarballs(?=\/)/, tarballs), {
      HOME: home.root,
      npm_config_prefix: home.root,
    });
  }
  return { project, globalAmk: home.path("bin/amk") };
}

test("the README puts amk on the path, and the guide does so in the same way", () => {
  const installs = ["README.md", "docs/guide/first-ten-minutes.md", "docs/guide/an-organisation.md"].map(
    (path) =>
      blocksOf(path, "sh")
        .join("\n")
        .match(/^npm install --global \S*\/tarballs\/(\S+)/m)[1],
  );
  expect(new Set(installs).size).toBe(1);

  const { project, globalAmk } = follow("README.md", /^npm install --global/);
  expect(project.shell(`${globalAmk} callers parseConfig`)).toContain("src/cli.ts:5");
});

test("the page for organisations installs the chosen skills from their tarballs", () => {
  const { project } = follow("docs/enterprise.md", /^npm install --save-dev|^npx /);
  expect(project.installed()).toEqual([
    "@amk/cli",
    "@amk/codebase-memory",
    "@amk/core",
    "@amk/durable-memory",
  ]);
  expect(project.read("AGENTS.md")).toContain("amk notes");
});

test("the page for organisations unpacks a plain copy", () => {
  const { project } = follow("docs/enterprise.md", /^tar |^node package/);
  expect(project.node("package/dist/amk.js", "--help")).toContain("uses TARGET");
});
