// The latest commits' changes with their traits, cached by commit.
import { text } from "node:stream/consumers";
import type { Reporter } from "@amk/core";
import { startGit } from "@amk/core/git";
import * as v from "valibot";
import { readCache, writeCache } from "../../../model/caches.js";
import { shortHash } from "../../../syntax/hasher.js";
import type { LoggedCommit } from "../log.js";
import type { Repository } from "../repository.js";
import type { Change } from "./rules.js";
import { PATCH_OPTIONS, PATCH_SETTINGS, traitsIn } from "./traits.js";

const CACHE = "traits.json";
const BATCH = 200;
/** After this time the answer goes by the commits read so far, and the next query reads on. */
const TIME_LIMIT_MS = 5_000;
const MAX_TRAITS = 12;

/** A row is a commit's id and then, for each file, a key for its path and one for each trait. */
const cacheSchema = v.array(v.string());

/** A trait may hold words of the file, so only its hash is kept. */
export const keyOf = (words: string) => (shortHash(words) >>> 0).toString(36);
export const traitKeys = (traits: readonly string[]) => traits.slice(0, MAX_TRAITS).map(keyOf);

/** Oldest first. Only the newest commits that could be read in time are given. */
export async function pastChanges(
  repository: Repository,
  commits: readonly LoggedCommit[],
  { onProgress }: Reporter,
): Promise<Change[][]> {
  const { folder, head } = repository;
  const rows = new Map(readCache(folder, CACHE, cacheSchema)?.map((row) => [row.slice(0, head.length), row]));
  const missing = commits.map(({ id }) => id).filter((id) => !rows.has(id));
  const deadline = Date.now() + TIME_LIMIT_MS;
  for (let done = 0; done < missing.length && Date.now() < deadline;) {
    const ids = missing.slice(done, done + BATCH);
    const patches = await readPatches(folder, ids);
    // git stops at a commit whose files a partial clone lacks, and is stopped at one that takes too long.
    // Such a commit has no traits.
    for (const id of ids.slice(0, patches.length + 1)) rows.set(id, id);
    for (const patch of patches) rows.set(patch.slice(0, head.length), encode(patch, head.length));
    done += Math.min(patches.length + 1, ids.length);
    onProgress?.({ step: "Reading changes", done, total: missing.length });
  }
  if (missing.length > 0)
    writeCache(
      folder,
      CACHE,
      commits.flatMap(({ id }) => rows.get(id) ?? []),
    );

  return commits
    .filter(({ id }) => rows.has(id))
    .map(({ id, files }) => {
      const fields = rows
        .get(id)
        ?.split(",")
        .map((field) => field.split(" "));
      const traits = new Map(fields?.map(([path, ...keys]) => [path, keys]));
      return files.map(({ path, status, pathThen }) => ({
        path,
        status,
        traits: traits.get(keyOf(pathThen)) ?? [],
      }));
    })
    .reverse();
}

async function readPatches(folder: string, ids: readonly string[]): Promise<string[]> {
  const options = ["--stdin", "--always", "--format=%x00%H", "--diff-filter=M", ...PATCH_OPTIONS];
  const git = startGit(folder, [...PATCH_SETTINGS, "diff-tree", ...options]);
  let isCut = false;
  const timer = setTimeout(() => {
    isCut = true;
    git.stop();
  }, TIME_LIMIT_MS);
  git.end(`${ids.join("\n")}\n`);
  const output = await text(git.output).finally(() => clearTimeout(timer));
  return output.split(/^\0/m).slice(1, isCut ? -1 : undefined);
}

function encode(patch: string, idLength: number): string {
  const files = [...traitsIn(patch)].map(([path, traits]) => [keyOf(path), ...traitKeys(traits)].join(" "));
  return [patch.slice(0, idLength), ...files].join(",");
}
