// docs/guide/a-days-work.md is the script: its files are written, its edits made and its commands run, in order.
// After a change to what a command prints, `AMK_TEST_SLOW=1 npx vitest run test/walkthrough -u` rewrites the page.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { promptsOf, rewriteFences, wordsOf } from "./support/markdown.js";
import { checkout, runAmk } from "./support/run-amk.js";
import { scratchRepository } from "./support/scratch.js";

const PAGE = join(checkout, "docs/guide/a-days-work.md");

/** The note's id is random, and dates and commits' ids follow from the time. */
const withoutIds = (text: string) =>
  text.replace(/(?<=\bthree-tries-)\w{6}\b|(?<=HEAD \(|against )\w+|^\w{8} \d{4}-\d\d-\d\d/gm, "");

type Repository = ReturnType<typeof scratchRepository>;

async function transcriptOf(repository: Repository, script: string) {
  let transcript = "";
  for (const line of promptsOf(script)) {
    const [program, ...args] = wordsOf(line.slice(2));
    transcript += `${line}\n`;
    if (program === "git") repository.git(...args);
    else {
      const { status, stdout, stderr } = await runAmk(repository.root, args, { env: { GITHUB_ACTIONS: "" } });
      transcript += stderr + stdout + (status === 0 ? "" : `[exit status ${Number(status)}]\n`);
    }
  }
  return transcript;
}

function patch(repository: Repository, path: string, diff: string) {
  const side = (sign: string) => diff.replace(new RegExp(`^[^ ${sign}].*\n`, "gm"), "").replace(/^./gm, "");
  expect(repository.read(path)).toContain(side("-"));
  repository.write({ [path]: repository.read(path).replace(side("-"), () => side("+")) });
}

test("the guide's day of work shows what amk really prints", { tags: "slow" }, async () => {
  const repository = scratchRepository();
  const written = readFileSync(PAGE, "utf8");
  const page = await rewriteFences(written, ({ language, path, body }) => {
    if (language === "diff") patch(repository, path, body);
    else if (path) repository.write({ [path]: body });
    return language === "console" ? transcriptOf(repository, body) : undefined;
  });

  // Rewriting the page must not be a way to lose its point.
  expect(page).toMatch(/ready to build.*Tests to run: 1.*\[verified\].*REOPENED.*STALE.*"Retry uploads"/s);
  await expect(withoutIds(page) === withoutIds(written) ? written : page).toMatchFileSnapshot(PAGE);
});
