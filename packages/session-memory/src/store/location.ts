import { mkdirSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { AmkError } from "@amk/core";
import { canWrite, dataFolders, digest, syncFolder, type DataFolder } from "@amk/core/project";

export const IN_MEMORY = ":memory:";
export const SESSION_FOLDER = "session";
export const STORE_FILE = "sessions.db";

export interface StoreLocation {
  path: string;
  /** Runs before the file is opened. */
  prepareFolder(): void;
  /** For a store that cleaning the working tree would erase: where to keep a second copy of new entries. */
  spare?(): StoreLocation | undefined;
}

/** A store that was written outside the main place, by amk 1.0, in a sandbox, or by a hook that could not wait. */
export interface WaitingStore {
  path: string;
  folder: DataFolder;
}

/** Where a session memory's data may lie. The answers can change while an engine is open. */
export interface StoreLocations {
  main: StoreLocation;
  waiting(): WaitingStore[];
  /** `main` if this process can write there, or else a fallback, if there is one. */
  writable(): StoreLocation | undefined;
  /** Where a hook leaves a turn while another process holds the main store's lock. */
  overflow?: StoreLocation;
}

/** The store that all worktrees of a project share. */
export function projectLocations(root: string): StoreLocations {
  const folders = dataFolders(root, SESSION_FOLDER);
  const locationIn = (folder: DataFolder): StoreLocation => ({
    path: join(folder.location, STORE_FILE),
    prepareFolder: () => void folder.prepare(),
    spare() {
      const spare = folder.area === "worktree" ? folders.spare() : undefined;
      return spare && locationIn(spare);
    },
  });
  const main = locationIn(folders.main);
  const overflow = folders.main.below("overflow");
  return {
    main,
    overflow: locationIn(overflow),
    waiting: () =>
      [...folders.waiting(), ...(overflow.exists ? [overflow] : [])].map((folder) => ({
        path: locationIn(folder).path,
        folder,
      })),
    writable() {
      const folder = folders.writable();
      return folder === folders.main ? main : folder && locationIn(folder);
    },
  };
}

/** Where the caches of a store on a server are kept: with the project's private data, or else in memory. */
export function cachesFor(server: string, root: string | undefined): StoreLocation {
  if (root === undefined) return explicitLocations(IN_MEMORY).main;
  const { main } = projectLocations(root);
  const name = `server-${digest(server)}`;
  return { path: join(dirname(main.path), name), prepareFolder: () => main.prepareFolder() };
}

/** `postgres://…` and its like, but not the `C://` of a path on Windows. */
const URL_START = /^[\s"']*(?:[a-z][\w+.:-]+:\/\/|postgres(?:ql)?:)/i;

export function explicitLocations(path: string): StoreLocations {
  if (URL_START.test(path)) {
    throw new AmkError("invalid_input", '"path" names a file, and was given a URL.', {
      kind: "usage",
      hint: "For PostgreSQL, install @amk/session-postgres, and give { store: postgresStore({ url, project }) } instead.",
    });
  }
  if (path === IN_MEMORY) {
    const main = { path, prepareFolder() {} };
    return { main, waiting: () => [], writable: () => main };
  }
  const file = resolve(path);
  const main = {
    path: file,
    prepareFolder() {
      if (mkdirSync(dirname(file), { recursive: true, mode: 0o700 })) syncFolder(dirname(file));
    },
  };
  return { main, waiting: () => [], writable: () => (canWrite(dirname(file)) ? main : undefined) };
}
