import { matcherOf, splitAnchor, symbolStamp } from "@amk/core/anchors";
import { changesSince } from "@amk/core/changes";
import { runGit } from "@amk/core/git";
import type { Context } from "../context.js";
import type { NoteFile } from "../note/parse.js";
import { TEAM_FOLDER } from "../store/shelf.js";
import { error, type Finding } from "./finding.js";

export function checkEvidence(file: NoteFile): Finding[] {
  const { id, kind, evidence } = file.note;
  if (kind !== "dead-end" || evidence.length > 0) return [];
  const fix = `amk notes confirm ${id} --evidence "COMMIT, TEST OR ERROR"`;
  return [error(file, "kind", "dead-end-evidence", "This dead end has no evidence.", fix)];
}

/** A dead end that arrives with a change to its own code usually describes what that change has just put right. */
export async function checkArrivals(
  context: Context,
  live: readonly NoteFile[],
  since: string,
): Promise<Finding[]> {
  const git = (...args: string[]) => runGit(context.root, args);
  const commit = (await git("rev-parse", "--verify", "--end-of-options", `${since}^{commit}`))?.trim();
  if (!commit) return [notChecked(since, `git finds no commit ${since} here`)];
  // A shallow clone may hold both ends and nothing between them.
  const base = (await git("merge-base", commit, "HEAD"))?.trim() ?? commit;

  const open = live.filter(
    ({ note }) => note.kind === "dead-end" && note.scope === "team" && !note.stillHolds,
  );
  if (open.length === 0) return [];
  const before = await git("ls-tree", "-r", "-z", "--name-only", base, "--", TEAM_FOLDER);
  const diff = await changesSince(context.root, base);
  if (before === undefined || diff === undefined)
    return [notChecked(since, `git cannot compare with ${since}`)];

  const oldNames = new Set(before.split("\0").map(nameOf));
  const changed = diff.filter(({ status }) => status !== "added").map(({ path, was }) => was ?? path);
  const findings: Finding[] = [];
  for (const file of open.filter(({ note }) => !oldNames.has(nameOf(note.path)))) {
    for (const anchor of file.note.anchors) {
      if (!changed.some(matcherOf(splitAnchor(anchor).path)) || (await isUntouched(context, base, anchor)))
        continue;
      const message = `This dead end arrived in the change that also changed ${anchor}, which may have settled it.`;
      const confirm = `amk notes confirm ${file.note.id}`;
      const fix = `${confirm} --resolved-by "COMMIT OR PR", or: ${confirm} --still-holds --because REASON`;
      findings.push(error(file, ["anchors", anchor], "dead-end-settled", message, fix));
      break;
    }
  }
  return findings;
}

/** Whether a symbol in a changed file is itself as it was. One that is new can have settled nothing. */
async function isUntouched(context: Context, base: string, anchor: string): Promise<boolean> {
  const { path, symbol } = splitAnchor(anchor);
  const graph = symbol === undefined ? undefined : await context.codeGraph();
  if (symbol === undefined || !graph) return false;
  const text = await runGit(context.root, ["cat-file", "blob", `${base}:./${path}`]);
  const outline = text === undefined ? undefined : await graph.outline(path, text);
  if (!outline) return false;

  const [now = []] = await graph.resolve([{ path, symbol }]);
  const name = now[0]?.qualifiedName ?? symbol;
  const then = outline.filter(({ qualifiedName }) => qualifiedName === name).sort((a, b) => a.line - b.line);
  return then.length === 0 || symbolStamp(then) === symbolStamp(now);
}

function nameOf(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

function notChecked(since: string, why: string): Finding {
  return {
    rule: "not-checked",
    severity: "error",
    path: TEAM_FOLDER,
    line: 1,
    message: `New dead ends were not checked: ${why}.`,
    fix: `name a commit that this clone has, or run: git fetch --depth=1 origin ${since.replace(/^origin\//, "")}`,
  };
}
