import {
  checkArguments,
  obtain,
  type CodeGraph,
  type Embedder,
  type Provided,
  type Reporter,
  type Services,
} from "@amk/core";
import { findProjectRoot, resolveRoot } from "@amk/core/project";
import { check, schemas } from "./inputs.js";
import { SessionMemory } from "./memory.js";
import { loadSettings, switchedOffBy, type SessionSettings } from "./settings.js";
import { OPTIONS } from "./signatures.js";
import { explicitLocations, projectLocations } from "./store/location.js";
import { Store } from "./store/store.js";
import { EntryVectors } from "./store/vectors.js";

export interface SessionMemoryOptions extends Reporter {
  /** The project. Defaults to the enclosing repository, or to none when `path` is given. */
  root?: string;
  /** A database file to use instead of the project's, or `":memory:"` for a store that is never saved. */
  path?: string;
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
  const { root, locations } = locate(options);
  const settings = await loadSettings(root, options.settings);
  if (settings.mistake && !settings.capture)
    onWarning?.(`${settings.mistake} Capture is off until that is mended.`);

  const store = new Store(locations, onWarning);
  // Tells of a damaged or newer store now rather than at first use.
  if (store.exists) store.unlessBusy(() => store.use(() => {}, { isRead: true }));

  // Without their store, they could only be taken for the next one's.
  const vectors = new EntryVectors(locations.main);
  if (!store.exists) await vectors.erase();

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

function locate({ root, path }: SessionMemoryOptions) {
  const named = root === undefined ? undefined : resolveRoot(root);
  if (path !== undefined) return { root: named, locations: explicitLocations(path) };
  const found = named ?? findProjectRoot();
  return { root: found, locations: projectLocations(found) };
}
