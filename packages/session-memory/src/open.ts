import {
  AmkError,
  checkArguments,
  obtain,
  type CodeGraph,
  type Embedder,
  type PostgresStore,
  type Provided,
  type Reporter,
  type Services,
} from "@amk/core";
import { findProjectRoot, resolveRoot } from "@amk/core/project";
import { check, schemas } from "./inputs.js";
import { SessionMemory } from "./memory.js";
import { loadSettings, switchedOffBy, type SessionSettings } from "./settings.js";
import { OPTIONS } from "./signatures.js";
import { cachesFor, explicitLocations, projectLocations } from "./store/location.js";
import { FileStore } from "./store/sqlite/store.js";
import { ignoreBusy, type Store } from "./store/store.js";
import { EntryVectors } from "./store/vectors.js";

export interface SessionMemoryOptions extends Reporter {
  /** The project. Defaults to the enclosing repository, or to none when `path` or `store` is given. */
  root?: string;
  /** A database file to use instead of the project's, or `":memory:"` for a store that is never saved. */
  path?: string;
  /** Keeps the memory in PostgreSQL instead. `@amk/session-postgres` makes one. */
  store?: PostgresStore;
  /** Used by every call that names none. Defaults to `"default"`. */
  namespace?: string;
  /** @internal For a kit that is bound to `namespace`: answers neither name nor count any other. */
  hideOtherNamespaces?: boolean;
  /** Ties entries to symbols rather than to whole files. A function is called only when one is needed. */
  codeGraph?: Provided<CodeGraph>;
  /** Lets `recall` search by meaning as well as by words. Hooks never use it. */
  embedder?: Provided<Embedder>;
  /** @internal Erases a phrase from the other skills' private files. */
  forgetInOtherSkills?: Services["forget"];
  /** @internal Finds what the other skills hold on a search's words. */
  pointersInOtherSkills?: Services["pointers"];
  /** Overrides the `session` section of `.agent/amk.json`. */
  settings?: Partial<SessionSettings>;
}

/** Opens a session memory. It makes no file until something is stored. */
export async function openSessionMemory(options: SessionMemoryOptions = {}): Promise<SessionMemory> {
  checkArguments("openSessionMemory", arguments, [OPTIONS]);
  const offBy = await switchedOffBy();
  if (offBy) return new SessionMemory({ offBy });
  const { codeGraph, embedder, onProgress, onWarning } = options;
  const { namespace = "default" } = check(schemas.scope, { namespace: options.namespace });
  const root = rootOf(options);
  const settings = await loadSettings(root, options.settings);
  if (settings.mistake && !settings.capture)
    onWarning?.(`${settings.mistake} Capture is off until that is mended.`);

  const { store, vectors } = await openStore(options, root);
  return new SessionMemory({
    store,
    settings,
    namespace,
    hideOtherNamespaces: options.hideOtherNamespaces ?? false,
    root,
    codeGraph: () => obtain(codeGraph),
    embedder,
    vectors,
    isProjectStore: options.path === undefined,
    pointersInOtherSkills: options.pointersInOtherSkills,
    forgetInOtherSkills: options.forgetInOtherSkills,
    onProgress,
    onWarning,
  });
}

function rootOf({ root, path, store }: SessionMemoryOptions): string | undefined {
  if (root !== undefined) return resolveRoot(root);
  return path === undefined && store === undefined ? findProjectRoot() : undefined;
}

async function openStore(
  { path, store: server, onWarning }: SessionMemoryOptions,
  root: string | undefined,
): Promise<{ store: Store; vectors: EntryVectors }> {
  if (server !== undefined) {
    if (path !== undefined || typeof server?.open !== "function") {
      throw new AmkError(
        "invalid_input",
        '"store" must be made by postgresStore, and cannot go with "path".',
        {
          kind: "usage",
          hint: "Install @amk/session-postgres, and give { store: postgresStore({ url, project }) }.",
        },
      );
    }
    const { ServerStore } = await import("./store/postgres/store.js");
    return { store: new ServerStore(server), vectors: new EntryVectors(cachesFor(server.name, root)) };
  }

  const locations =
    path === undefined ? projectLocations(root ?? findProjectRoot()) : explicitLocations(path);
  const store = new FileStore(locations, onWarning);
  // Tells of a damaged or newer store now rather than at first use.
  if (store.exists) await store.look(() => {}, { isHurried: true }).catch(ignoreBusy);

  // Without their store, they could only be taken for the next one's.
  const vectors = new EntryVectors(locations.main);
  if (!store.exists) await vectors.erase();
  return { store, vectors };
}
