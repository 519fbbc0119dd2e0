// Ranks past commits by how like a task they are.
import { inverseDocumentFrequency, queryTerms } from "@amk/core/search";
import { cached } from "../../model/lists.js";
import type { LoggedCommit } from "./log.js";

export interface Task {
  title: string;
  body: string;
  /** The files that were found for it, best first. */
  paths: readonly string[];
}

export interface SimilarCommit {
  commit: LoggedCommit;
  /** About 1 for the same subject, and more where the files agree too. */
  likeness: number;
}

/** One word in common is chance. */
const MIN_SHARED_TERMS = 2;
/** What a word counts outside a title or a subject. */
const ELSEWHERE = 0.4;
const BODY_LENGTH = 1_000;
const SHORTLIST = 60;
const PEERS = 10;
const FOUND_FILES = 8;
/** A commit this far back counts in full. The latest counts a quarter more, and the oldest up to a quarter less. */
const MIDDLE_AGE = 500;

/** Best first. A commit gains if it is recent, or touched the files that were found, or those that the other similar commits did. */
export function similarCommits(commits: readonly LoggedCommit[], task: Task): SimilarCommit[] {
  const found = task.paths.slice(0, FOUND_FILES);
  const foundWeight = found.reduce((sum, _, at) => sum + 1 / Math.sqrt(at + 1), 0) || 1;
  const shortlist = byWords(commits, task)
    .map(({ commit, likeness }) => {
      const paths = new Set(commit.files.map(({ path }) => path));
      const touched = found.reduce((sum, path, at) => sum + Number(paths.has(path)) / Math.sqrt(at + 1), 0);
      return { commit, paths, likeness: likeness * (0.8 + (1.2 * touched) / foundWeight) };
    })
    .sort((a, b) => b.likeness - a.likeness);

  const peers = shortlist.slice(0, PEERS);
  return shortlist
    .map(({ commit, paths, likeness }) => {
      const others = peers.filter((peer) => peer.commit !== commit);
      const agreement = others.reduce((sum, peer) => sum + overlap(paths, peer.paths), 0) / PEERS;
      const recency = 0.75 + 0.5 / (1 + commits.indexOf(commit) / MIDDLE_AGE);
      // A commit of one or two files shows little of what such a change needs.
      const breadth = Math.min(1, 0.7 + 0.1 * paths.size);
      return { commit, likeness: likeness * (1 + agreement) * recency * breadth };
    })
    .sort((a, b) => b.likeness - a.likeness);
}

function overlap(one: ReadonlySet<string>, other: ReadonlySet<string>): number {
  return [...one].filter((path) => other.has(path)).length / Math.sqrt(one.size * other.size);
}

/** The cosine of the title and the subject, with rare words counting most. */
function byWords(commits: readonly LoggedCommit[], task: Task): SimilarCommit[] {
  const title = new Set(queryTerms(task.title));
  const body = new Set(queryTerms(task.body.slice(0, BODY_LENGTH)));
  const counts = new Map<string, number>();
  const candidates: { commit: LoggedCommit; subject: string[] }[] = [];
  for (const commit of commits) {
    const subject = commit.subjectTerms.split(" ");
    for (const term of subject) counts.set(term, (counts.get(term) ?? 0) + 1);
    if (commit.files.length > 0 && subject.some((term) => title.has(term)))
      candidates.push({ commit, subject });
  }
  const weightOf = (terms: Iterable<string>) =>
    [...terms].reduce(
      (sum, term) => sum + inverseDocumentFrequency(commits.length, counts.get(term) ?? 0),
      0,
    );
  const titleWeight = weightOf(title);

  const pathTerms = new Map<string, string[]>();
  const termsOf = (path: string) => cached(pathTerms, path, () => queryTerms(path));
  const scored = candidates.flatMap(({ commit, subject }) => {
    const shared = subject.filter((term) => title.has(term));
    const inBody = subject.filter((term) => !title.has(term) && body.has(term));
    if (shared.length + inBody.length < MIN_SHARED_TERMS) return [];
    const rest = new Set([
      ...commit.bodyTerms.split(" "),
      ...commit.files.flatMap(({ path }) => termsOf(path)),
    ]);
    const inRest = [...title].filter((term) => rest.has(term) && !shared.includes(term));
    const weight = weightOf(shared) + ELSEWHERE * weightOf([...inBody, ...inRest]);
    return { commit, likeness: weight / Math.sqrt(titleWeight * weightOf(subject)) };
  });
  return scored.sort((a, b) => b.likeness - a.likeness).slice(0, SHORTLIST);
}
