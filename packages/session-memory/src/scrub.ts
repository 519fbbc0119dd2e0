import { isAmkError, type PrivateCopy } from "@amk/core";
import type { Context } from "./context.js";
import { scrub } from "./store/erase.js";
import { allSeqs } from "./store/vectors.js";

/** Removes what is left of deleted entries from the files on disk. Returns false, after a warning, if some may remain. */
export async function finishScrub({ store, vectors, onWarning }: Context): Promise<boolean> {
  const hasNoStaleVectors = await vectors.keepOnly(() => store.read(allSeqs));
  let cause = "another process is using the store";
  try {
    const isScrubbed = store.waitingAtMost(SCRUB_WAIT_MS, () => store.use(scrub));
    if (isScrubbed && hasNoStaleVectors) return true;
    if (isScrubbed) cause = "the file of their vectors is in use or cannot be written";
  } catch (error) {
    if (!isAmkError(error) || error.code !== "disk_full") throw error;
    cause = "there is no room to rewrite the store";
  }
  onWarning?.(
    `Forgotten words may linger in the store's files, because ${cause}. Run "amk session reindex" later.`,
  );
  return false;
}

const SCRUB_WAIT_MS = 3_000;

/** Warns of each copy that still holds the words. Returns whether there is none. */
export function reportFailures({ onWarning }: Context, copies: readonly PrivateCopy[]): boolean {
  const failed = copies.filter(({ failure }) => failure !== undefined);
  for (const { description, path, failure } of failed)
    onWarning?.(`Forgotten words may linger in ${path}, ${description}, so delete it. ${failure}`);
  return failed.length === 0;
}
