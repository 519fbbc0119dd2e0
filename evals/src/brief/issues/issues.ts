import { existsSync, readFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { AmkError, messageOf } from "@amk/core";
import * as v from "valibot";
import { git } from "../../corpora/fetch.js";

const IssueSchema = v.object({
  id: v.pipe(v.string(), v.regex(/^\w[\w.-]*$/)),
  repo: v.pipe(v.string(), v.regex(/^[\w.-]+\/[\w.-]+$/)),
  base: v.pipe(v.string(), v.regex(/^[\da-f]{7,64}$/)),
  text: v.string(),
  /** The source files that the fix changed, with the lines that it touched, as they were at `base`. */
  files: v.array(v.object({ path: v.string(), lines: v.array(v.number()) })),
});

export type Issue = v.InferOutput<typeof IssueSchema>;

export function readIssues(file: string): Issue[] {
  try {
    const json: unknown = JSON.parse(readFileSync(file, "utf8").replace(/^\uFEFF/, ""));
    return v.parse(v.object({ tasks: v.array(IssueSchema) }), json).tasks;
  } catch (error) {
    throw new AmkError("invalid_input", `${file} is not a list of issues: ${messageOf(error)}`, {
      kind: "usage",
      hint: "It needs { tasks: [{ id, repo, base, text, files: [{ path, lines }] }] }.",
    });
  }
}

/** The clone of `owner/name` in the user's folder. */
export function repositoryIn(folder: string, repo: string): string {
  const joined = repo.replace("/", "+");
  const names = [repo, join(joined, "repo"), joined, repo.replace("/", "__"), basename(repo)];
  const found = names.map((name) => resolve(folder, name)).find((path) => existsSync(path));
  if (found) return found;
  throw new AmkError("invalid_input", `${folder} has no clone of ${repo}.`, {
    kind: "usage",
    hint: `Clone it, with its history, to ${join(folder, basename(repo))}.`,
  });
}

/**
 * Checks out each issue's base at `root`, oldest first, so that a tool indexes only what changed between two. The
 * repository there has no branches or tags: no later commit can be reached from it.
 */
export function* atEachBase(origin: string, root: string, issues: readonly Issue[]): Generator<Issue> {
  git(origin, "clone", "--quiet", "--shared", "--no-checkout", "--no-tags", ".", root);
  const timeOf = new Map(
    issues.map(({ base }) => [base, Number(git(root, "log", "-1", "--format=%ct", base))]),
  );
  for (const issue of issues.toSorted((a, b) => (timeOf.get(a.base) ?? 0) - (timeOf.get(b.base) ?? 0))) {
    git(root, "checkout", "--quiet", "--force", "--detach", issue.base);
    for (const ref of git(root, "for-each-ref", "--format=%(refname)").match(/\S+/g) ?? [])
      git(root, "update-ref", "--no-deref", "-d", ref);
    yield issue;
  }
}
