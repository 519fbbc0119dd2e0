// What the work is compared with.
import { isAmkError } from "@amk/core";
import { comparisons, type Comparison } from "@amk/core/changes";
import { runGit } from "@amk/core/git";
import { clip, type Page } from "@amk/core/output";
import { redact } from "@amk/core/redact";

export interface Base {
  /** The revision that was asked for or chosen; `null` where there is no git. */
  name: string | null;
  /** Where the work starts; `null` if there is no commit, or several repositories and none at the root. */
  commit: string | null;
}

export interface Commit {
  id: string;
  subject: string;
}

const USUAL_TRUNKS = ["main", "master", "trunk"];
const MAX_COMMITS = 50;

/**
 * The default branch, here or on `origin`, whichever HEAD left last: so a branch's commits are its work, and on the
 * default branch those not yet pushed are. `undefined` if HEAD has no such commits.
 */
export async function defaultBase(root: string): Promise<string | undefined> {
  const format = "--format=%(refname)%00%(symref)%00%(HEAD)";
  const refsOf = (trunk: string) => [`refs/heads/${trunk}`, `refs/remotes/origin/${trunk}`];
  const list = async (refs: string[]) => {
    const lines = (await runGit(root, ["for-each-ref", format, ...refs]))?.split("\n") ?? [];
    return lines.map((line) => line.split("\0")).filter(([ref = ""]) => refs.includes(ref));
  };

  const usual = await list(["refs/remotes/origin/HEAD", ...USUAL_TRUNKS.flatMap(refsOf)]);
  const declared = usual.find(([, target]) => target)?.[1]?.replace("refs/remotes/origin/", "");
  const trunk =
    declared ?? USUAL_TRUNKS.find((name) => usual.some(([ref = ""]) => refsOf(name).includes(ref)));
  if (trunk === undefined) return undefined;

  const others = (await list(refsOf(trunk))).filter(([, , mark]) => mark !== "*");
  const distances = await Promise.all(others.map(([ref = ""]) => distanceFrom(root, ref)));
  const [nearest] = distances.flat().sort((a, b) => a.commits - b.commits);
  return nearest && nearest.commits > 0 ? nearest.ref.replace(/^refs\/(heads|remotes)\//, "") : undefined;
}

/** Empty if the two have no history in common, or a shallow clone lacks it. */
async function distanceFrom(root: string, ref: string) {
  const fork = (await runGit(root, ["merge-base", ref, "HEAD"]))?.trim();
  const count = fork && (await runGit(root, ["rev-list", "--count", `${fork}..HEAD`, "--"]));
  return count ? [{ ref, commits: Number(count) }] : [];
}

/** Each repository under the root with its starting commit: none in a folder without git. */
export async function startingPoints(
  root: string,
  paths: readonly string[],
  { asked, chosen }: { asked: string | undefined; chosen: string | undefined },
): Promise<{ base: Base; found: Comparison[]; limits: string[] }> {
  const name = asked ?? chosen;
  try {
    const { found, limits } = await comparisons(root, paths, name);
    const commit = found.find(({ path }) => path === "")?.commit ?? null;
    const isUnborn = found.every((each) => each.commit === null);
    const unborn = isUnborn ? ["there are no commits yet, so every file counts as added"] : [];
    return { base: { name: name ?? "HEAD", commit }, found, limits: [...unborn, ...limits] };
  } catch (error) {
    if (asked !== undefined || !isAmkError(error) || error.code !== "not_a_repository") throw error;
    const limits = [
      'there is no git repository to compare with, so every file counts as added: "git init" and a commit give later work a start',
    ];
    return { base: { name: null, commit: null }, found: [], limits };
  }
}

/** The latest commits since `commit` that touch the root, oldest first. */
export async function commitsSince(root: string, commit: string | null): Promise<Page<Commit>> {
  if (commit === null) return { items: [], total: 0 };
  // Plumbing, since `git log` may run a program to check signatures.
  const args = ["rev-list", "--no-merges", "--reverse", "--format=%x00%h %s", `${commit}..HEAD`, "--", "."];
  const lines = [...((await runGit(root, args)) ?? "").matchAll(/^\0(\w+) (.*)$/gm)];
  const items = lines
    .slice(-MAX_COMMITS)
    .map(([, id = "", subject = ""]) => ({ id, subject: clip(redact(subject), 200) }));
  return { items, total: lines.length };
}
