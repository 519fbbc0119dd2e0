import { isAmkError, type PrivateCopy } from "@amk/core";
import type { Context } from "./context.js";

export interface Scrubbed {
  /** False when the words may linger in files. In SQLite's, the next `reindex` finishes the job. */
  scrubbed: boolean;
  /**
   * Present for a store in PostgreSQL, where `scrubbed` is always false. No query finds the words any more, but the
   * server keeps deleted rows in its files, its log and its backups for a time, where amk cannot reach them.
   */
  onServer?: true;
}

/** For a command's exit status: whether amk has done all that it can. */
export const isSettled = ({ scrubbed, onServer }: Scrubbed): boolean => scrubbed || onServer === true;

interface Erased {
  /** The entries that went. Without them, everything is checked, at a cost that follows the store's size. */
  seqs?: readonly number[];
  copies?: readonly PrivateCopy[];
}

/** Removes what is left of deleted data from the files on disk, and warns of any that may remain. */
export async function finishScrub(context: Context, { seqs, copies = [] }: Erased = {}): Promise<Scrubbed> {
  const { store, vectors, onWarning } = context;
  const failed = copies.filter(({ failure }) => failure !== undefined);
  for (const { description, path, failure } of failed)
    onWarning?.(`Forgotten words may linger in ${path}, ${description}, so delete it. ${failure}`);

  const hasNoVectors = await (seqs ? vectors.forget(seqs) : vectors.keepOnlyThoseOf(store));
  const cause =
    (store.isServer ? undefined : await scrubStore(context, { isThorough: !seqs })) ??
    (hasNoVectors ? undefined : "the file of their vectors is in use or cannot be written");
  if (cause)
    onWarning?.(
      `Forgotten words may linger in the store's files, because ${cause}. Run "amk session reindex" later.`,
    );
  return store.isServer ? { scrubbed: false, onServer: true } : { scrubbed: !cause && failed.length === 0 };
}

/** Returns why it could not, if it could not. */
async function scrubStore({ store }: Context, options: { isThorough: boolean }): Promise<string | undefined> {
  try {
    return (await store.scrub(options)) ? undefined : "another process is using the store";
  } catch (error) {
    if (!isAmkError(error) || error.code !== "disk_full") throw error;
    return "there is no room on the disk";
  }
}
