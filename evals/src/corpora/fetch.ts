import { mkdirSync, renameSync } from "node:fs";
import { devNull } from "node:os";
import { basename, join } from "node:path";
import { cached, withScratchFolder } from "../support/cache.js";
import { execute } from "../support/execute.js";
import { cacheKey, type Corpus } from "./catalog.js";
import { download } from "./registries.js";

/** The corpus as a git repository with one commit. It is shared, so tools get `copyCorpus` instead. */
export function fetchCorpus(corpus: Corpus): Promise<string> {
  return cached(`corpora/${cacheKey(corpus)}`, (root) =>
    withScratchFolder((scratch) => {
      console.error(`Fetching ${corpus.package} ${corpus.version}`);
      const unpacked = download(corpus, scratch);
      if (corpus.folder) {
        mkdirSync(root);
        renameSync(join(unpacked, corpus.folder), join(root, basename(corpus.folder)));
      } else {
        renameSync(unpacked, root);
      }
      git(root, "init", "--quiet", "--initial-branch", "main");
      commitEverything(root);
    }),
  );
}

/** Checks the corpus out at `destination`, for one tool to index and edit. */
export async function copyCorpus(corpus: Corpus, destination: string): Promise<void> {
  git(await fetchCorpus(corpus), "clone", "--quiet", ".", destination);
}

export function commitEverything(root: string, ...options: string[]): void {
  git(root, "add", "--all", "--force");
  git(root, "commit", "--quiet", "--message", "Add the corpus", ...options);
}

/** Runs git without the user's settings, and without upkeep in the background. */
export function git(root: string, ...args: string[]): string {
  const settings = ["user.name=amk", "user.email=evals@amk.invalid", "gc.auto=0", "maintenance.auto=false"];
  return execute({
    program: "git",
    args: [...settings.flatMap((setting) => ["-c", setting]), ...args],
    cwd: root,
    env: { ...process.env, GIT_CONFIG_GLOBAL: devNull, GIT_CONFIG_NOSYSTEM: "1" },
  });
}
