// Brings the cached log up to date.
import type { Reporter } from "@amk/core";
import { runGit } from "@amk/core/git";
import { queryTerms } from "@amk/core/search";
import { readCommits, type Commit } from "./commits.js";
import { readMessage } from "./message.js";
import type { Repository } from "./repository.js";

const MAX_COMMITS = 5_000;
/** After this time the answer goes by the commits read so far, and the next query reads on. */
const TIME_LIMIT_MS = 10_000;
const BATCH = 1_000;
/** A commit of more files is an import or a sweep, and says nothing about any one of them. */
const MAX_FILES = 100;
const BODY_LENGTH = 600;

/** Rows are kept by commit id, so those of a rewritten history drop out and only new commits are read. */
export async function readRows(repository: Repository, known: readonly string[] = [], reporter: Reporter) {
  const { folder, head, prefix } = repository;
  const list = ["rev-list", "--no-merges", `--max-count=${MAX_COMMITS}`, head, "--"];
  const ids = (await runGit(folder, prefix === "" ? list : [...list, "."]))?.match(/\w+/g) ?? [];
  const rows = new Map(known.map((row) => [row.slice(0, head.length), row]));
  const missing = ids.filter((id) => !rows.has(id));

  const deadline = Date.now() + TIME_LIMIT_MS;
  for (let done = 0; done < missing.length && Date.now() < deadline; done += BATCH) {
    const commits = await readCommits(repository, missing.slice(done, done + BATCH));
    if (!commits) break;
    for (const commit of commits) rows.set(commit.id, encode(commit, repository));
    const total = missing.length;
    reporter.onProgress?.({ step: "Reading commits", done: Math.min(done + BATCH, total), total });
  }
  return { rows: ids.flatMap((id) => rows.get(id) ?? []), isComplete: ids.every((id) => rows.has(id)) };
}

function encode({ id, message, files }: Commit, { prefix, boundary }: Repository): string {
  const own = boundary.has(id) ? [] : files.filter(({ path }) => path.startsWith(prefix));
  const fields = own.flatMap(({ path, was, before, after }) => {
    const isCounted = own.length <= MAX_FILES && before !== after;
    const letter = !isCounted ? "=" : !before ? "A" : after ? "M" : "D";
    const field = letter + path.slice(prefix.length);
    if (was?.startsWith(prefix)) return [field, `<${was.slice(prefix.length)}`];
    return isCounted ? [field] : [];
  });
  const { subject, body } = readMessage(message);
  // The terms are sorted, so that the message cannot be read back from the cache.
  const terms = (text: string) => queryTerms(text).sort().join(" ");
  return [id, terms(subject), terms(body.slice(0, BODY_LENGTH)), ...fields].join("\0");
}
