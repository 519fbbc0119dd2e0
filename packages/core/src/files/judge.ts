import type { AgentIgnore } from "./agent-ignore.js";
import type { ExclusionReason, RepositoryView, Verdict } from "./listing.js";

/** What a folder passes down to its contents. */
export interface Surroundings {
  view: RepositoryView;
  /** Whether `view` is git's own word, rather than a reading of its ignore files. */
  inGit: boolean;
  agentIgnore: AgentIgnore;
  reincluded: boolean;
  /** Set in an excluded folder that is searched only for what `.agentignore` re-includes. */
  excludedBy?: Verdict;
}

export const NO_GIT: RepositoryView = {
  tracks: () => false,
  ignores: () => false,
  isSubmodule: () => false,
  isOtherRepository: () => false,
};

const GIT_IGNORED: Verdict = { reason: "git-ignored", detail: "matches a git ignore rule" };

/** A `!` line opens a folder excluded for these reasons only by naming it: `!*.ts` spares `node_modules`. */
const CLOSED = new Set<ExclusionReason | undefined>(["cache", "dependency", "nested-repository"]);

/** How the three layers settle a file. `builtIn` is what the built-in rules say of it. */
export function judgeFile(
  path: string,
  builtIn: Verdict | undefined,
  around: Surroundings,
): { verdict?: Verdict; reincluded: boolean } {
  const wish = around.agentIgnore.match(path, false);
  if (wish?.ignored) return { verdict: { reason: "agentignore", detail: wish.rule }, reincluded: false };
  if (wish) return { reincluded: true };
  return { verdict: withoutWish(path, false, builtIn, around), reincluded: around.reincluded };
}

/** The surroundings of a folder's contents. `excludedBy` is set if the folder is left out. */
export function judgeFolder(
  path: string,
  builtInRule: () => Verdict | undefined,
  around: Surroundings,
): Surroundings {
  const ruled = around.agentIgnore.match(path, true);
  // The built-in rules look inside, which would make the listing depend on a folder of busy logs or caches.
  if (!ruled && !around.agentIgnore.reincludesBelow(path)) {
    const excludedBy = withoutWish(path, true, undefined, around);
    if (excludedBy) return { ...around, excludedBy };
  }

  const builtIn = builtInRule();
  let { agentIgnore } = around;
  if (CLOSED.has(builtIn?.reason)) agentIgnore = agentIgnore.naming(path);
  else if (ruled?.ignored) agentIgnore = agentIgnore.aimedAt(path);
  const wish = agentIgnore.match(path, true);

  if (wish?.ignored) {
    const excludedBy: Verdict = { reason: "agentignore", detail: wish.rule };
    return { ...around, agentIgnore, reincluded: false, excludedBy };
  }
  const excludedBy = withoutWish(path, true, builtIn, around);
  if (!wish) return { ...around, agentIgnore, reincluded: around.reincluded && !excludedBy, excludedBy };

  // In `/*` then `!/src/`, the second line only undoes the first: git still has its say inside.
  const onlyUndoes = excludedBy === undefined && agentIgnore.everExcludes(path, true);
  return { ...around, agentIgnore, reincluded: around.reincluded || !onlyUndoes, excludedBy: undefined };
}

function withoutWish(path: string, isFolder: boolean, builtIn: Verdict | undefined, around: Surroundings) {
  // Re-including a folder brings its source back, not the images and caches that lie in it.
  if (around.reincluded) return builtIn;
  return around.excludedBy ?? (around.view.ignores(path, isFolder) ? GIT_IGNORED : builtIn);
}
