// The past commits that are most like a task, with the files that they touched.
import { existsSync } from "node:fs";
import { join } from "node:path";
import type { BriefItem } from "@amk/core";
import { clip, counted } from "@amk/core/output";
import { fileNameOf, folderOf } from "../../languages/paths.js";
import { groupBy } from "../../model/lists.js";
import { readCommits } from "./commits.js";
import type { CommitLog, LoggedCommit } from "./log.js";
import { readMessage, revertedIds } from "./message.js";
import { similarCommits, type Task } from "./similar-commits.js";
import { visibleAmong } from "./visible.js";

const MIN_LIKENESS = 0.5;
const MAX_PRECEDENTS = 2;
const CANDIDATES = 6;
const SUBJECT_LENGTH = 120;
/** A folder with more touched files than this is given by their number. */
const FILES_OF_A_FOLDER = 5;
const MAX_FOLDERS = 12;

/** Nothing, unless the likeness is strong. Each commit must lead to a file that nothing before it in the brief does. */
export async function precedents(root: string, log: CommitLog, task: Task): Promise<BriefItem[]> {
  const similar = similarCommits(log.commits, task)
    .filter(({ likeness }) => likeness >= MIN_LIKENESS)
    .slice(0, CANDIDATES)
    .map(({ commit }) => commit);
  if (!log.repository || similar.length === 0) return [];
  const ids = [...similar, ...revertsOf(similar, log.commits)].map(({ id }) => id);
  const read = (await readCommits(log.repository, [...new Set(ids)], { files: false })) ?? [];

  const items: BriefItem[] = [];
  const named = new Set<string>();
  for (const { id, files } of similar) {
    const commit = read.find((each) => each.id === id);
    const existing = files.map(({ path }) => path).filter((path) => existsSync(join(root, path)));
    const paths = [...(await visibleAmong(root, existing))];
    const added = paths.filter((path) => !named.has(path));
    if (!commit || added.every((path) => task.paths.includes(path))) continue;
    for (const path of added) named.add(path);

    const subject = JSON.stringify(clip(readMessage(commit.message).subject, SUBJECT_LENGTH));
    const revert = read.find(({ message }) => revertedIds(message).some((each) => id.startsWith(each)));
    const shared = paths.length - added.length;
    items.push({
      heading: "Similar commits",
      place: `${id.slice(0, 8)} ${commit.date.slice(0, 10)}`,
      freshness: "current",
      text: revert ? `${subject}  [dead end: reverted by ${revert.id.slice(0, 8)}]` : subject,
      details: [`touched: ${shared > 0 ? `${shared} of the above, ` : ""}${byFolder(added)}`],
    });
    if (items.length === MAX_PRECEDENTS) break;
  }
  return items;
}

/** git's message for a revert repeats the subject of the commit that it undoes. */
function revertsOf(undone: readonly LoggedCommit[], commits: readonly LoggedCommit[]): LoggedCommit[] {
  return commits.filter(({ subjectTerms }) => {
    const terms = subjectTerms.includes("revert") ? subjectTerms.split(" ") : undefined;
    return terms && undone.some((each) => each.subjectTerms.split(" ").every((term) => terms.includes(term)));
  });
}

function byFolder(paths: readonly string[]): string {
  const folders = [...groupBy(paths, folderOf)];
  const shown = folders.slice(0, MAX_FOLDERS).flatMap(([folder, files]) => {
    if (files.length <= FILES_OF_A_FOLDER) return files;
    return `${folder || "."}/ (${counted(files.length, "file")}, such as ${fileNameOf(files[0] ?? "")})`;
  });
  const rest = folders.slice(MAX_FOLDERS).flatMap(([, files]) => files).length;
  return [...shown, ...(rest > 0 ? [`and ${rest} more`] : [])].join(", ");
}
