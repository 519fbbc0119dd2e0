import { isAmkError, type PrivateCopy } from "@amk/core";
import { PrivateFiles } from "@amk/core/project";
import { explicitLocations, STORE_FILE } from "../location.js";
import type { Work } from "../store.js";
import { FileStore } from "./store.js";

/** The store's name in backups. */
export const STORE_ITEM = "session-store";

/** Says whether a store holds anything to erase, and if so gives the function that erases it. */
export type Finder = Work<(() => Promise<unknown>) | undefined>;

/** Erases from each store that `amk restore` has set aside, and lists those that held anything. */
export async function eraseInSetAside(
  root: string,
  find: Finder,
  { dryRun = false } = {},
): Promise<PrivateCopy[]> {
  const replaced = new PrivateFiles(root, "replaced");
  const copies: PrivateCopy[] = [];
  for (const name of replaced.list().filter((path) => path.endsWith(`/${STORE_ITEM}/${STORE_FILE}`)))
    copies.push(...(await eraseIn(replaced.find(name) ?? name, find, dryRun)));
  return copies;
}

async function eraseIn(path: string, find: Finder, dryRun: boolean): Promise<PrivateCopy[]> {
  const copy = { description: "a store that a restore set aside", path };
  const store = new FileStore(explicitLocations(path));
  try {
    const holdsAny = (await store.read(find)) !== undefined;
    if (dryRun) return holdsAny ? [copy] : [];
    if (holdsAny) await store.write([], async (database) => (await find(database))?.());
    if (!(await store.scrub())) return [{ ...copy, failure: "Another process is reading it." }];
    return holdsAny ? [copy] : [];
  } catch (error) {
    if (!isAmkError(error)) throw error;
    return [{ ...copy, failure: error.message }];
  } finally {
    await store.close();
  }
}
