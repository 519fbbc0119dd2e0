import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { skill as codebase } from "@amk/codebase-memory/skill";
import { composeSkills, type Kit } from "@amk/core";
import { briefSkill } from "@amk/core/brief";
import { estimateTokens } from "@amk/core/output";
import { git } from "../corpora/fetch.js";
import { withScratchFolder } from "../support/cache.js";
import { formatCount, formatTable, formatVerdict } from "../support/table.js";
import { fetchDjangoHistory } from "./django-history.js";

const HELP = `Usage: npm run eval -- brief [options]

Gives "amk brief" and "amk find" each commit's message at its parent, and counts the touched files that they name.

  --repository DIR   A git repository, which is cloned (default: Django, with Debian's backported commits)
  --commits N        How many of its latest commits that change source files (default 30)
  --misses           Print each file that the brief did not name`;

const BUDGET = 1_500;
const SOURCE = /\.(py|[cm]?[jt]sx?|go|rs|java|kt|cs|rb|php|swift|c|cc|cpp|h)$/;
const TEST = /(^|\/)tests?\/|[._]test\.|\.spec\./;

interface Commit {
  id: string;
  message: string;
  /** The source files that it changed or deleted. New ones could not have been named. */
  files: string[];
}

const ANSWERS: Record<string, (kit: Kit, message: string) => Promise<string>> = {
  brief: async (kit, task) => (await kit.run("brief", { task, budget: BUDGET })).text,
  find: async (kit, words) => (await kit.run("find", { words })).text,
  "find, to the same budget": (kit, message) => findWithinBudget(kit, message),
  "find on the subject, to the same budget": (kit, message) =>
    findWithinBudget(kit, message.split("\n")[0] ?? ""),
};

export async function run(args: string[]): Promise<boolean> {
  const { values } = parseArgs({
    args,
    options: {
      repository: { type: "string" },
      commits: { type: "string", default: "30" },
      misses: { type: "boolean" },
      help: { type: "boolean" },
    },
  });
  if (values.help) {
    console.log(HELP);
    return true;
  }
  const origin = values.repository === undefined ? await fetchDjangoHistory() : resolve(values.repository);

  return withScratchFolder(async (folder) => {
    const root = join(folder, "clone");
    git(origin, "clone", "--quiet", ".", root);
    const commits = latestCommits(root, Number(values.commits));
    const scores = Object.entries(ANSWERS).map(([name, answer]) => ({
      name,
      answer,
      named: new Array<string[]>(),
      tokens: 0,
    }));

    const kit = composeSkills({ root, skills: [briefSkill, codebase] });
    try {
      for (const { id, message, files } of commits) {
        git(root, "checkout", "--quiet", "--force", `${id}^`);
        for (const score of scores) {
          const text = await score.answer(kit, message);
          const places = new Set(text.match(/\S+(?=:\d)/g));
          score.named.push(files.filter((path) => places.has(path)));
          score.tokens += estimateTokens(text);
          const missed = files.filter((path) => !places.has(path)).join(" ");
          if (values.misses && score.name === "brief" && missed)
            console.log(`${message.split("\n")[0]}\n  ${missed}`);
        }
      }
    } finally {
      await kit.close();
    }
    return report(commits, scores);
  });
}

function latestCommits(root: string, count: number): Commit[] {
  const commits: Commit[] = [];
  for (const id of git(root, "rev-list", "--min-parents=1", "--max-parents=1", "HEAD").match(/\w+/g) ?? []) {
    if (commits.length === count) break;
    const message = git(root, "log", "-1", "--format=%B", id).trim();
    const touched = git(
      root,
      "diff",
      "--name-only",
      "-z",
      "--no-renames",
      "--diff-filter=MD",
      `${id}^`,
      id,
    ).split("\0");
    const files = touched.filter((path) => SOURCE.test(path));
    if (message !== "" && files.length > 0) commits.push({ id, message, files });
  }
  return commits.reverse();
}

/** As many of its rows as a brief has tokens for. */
async function findWithinBudget(kit: Kit, words: string): Promise<string> {
  const rows = (await kit.run("find", { words, limit: 200 })).text.split("\n");
  while (estimateTokens(rows.join("\n")) > BUDGET) rows.pop();
  return rows.join("\n");
}

function report(
  commits: readonly Commit[],
  scores: readonly { name: string; named: string[][]; tokens: number }[],
): boolean {
  const touched = commits.flatMap(({ files }) => files);
  const rows = scores.map(({ name, named, tokens }) => {
    const share = (isCounted: (path: string) => boolean) => {
      const [hits, all] = [named.flat().filter(isCounted).length, touched.filter(isCounted).length];
      return `${hits} of ${all} (${Math.round((100 * hits) / Math.max(all, 1))}%)`;
    };
    const whole = commits.filter(({ files }, at) => named[at]?.length === files.length).length;
    const shares = [share(() => true), share((path) => !TEST.test(path)), share((path) => TEST.test(path))];
    return [name, ...shares, `${whole} of ${commits.length}`, formatCount(tokens / commits.length)];
  });
  const [brief = 0, ...others] = scores.map(({ named }) => named.flat().length);
  const isAhead = others.every((count) => brief > count);
  console.log(
    formatTable(
      ["Command", "Touched files named", "Code", "Tests", "Commits with all named", "Mean tokens"],
      rows,
    ),
  );
  console.log(`\nThe brief names more than each use of find: ${formatVerdict(isAhead)}.`);
  return isAhead;
}
