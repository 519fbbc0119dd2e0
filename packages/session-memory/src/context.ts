import type { CodeGraph, Embedder, Provided, Reporter, Services } from "@amk/core";
import type { LoadedSettings } from "./settings.js";
import type { Store } from "./store/store.js";
import type { EntryVectors } from "./store/vectors.js";

/** What every part of one open session memory works with. */
export interface Context extends Reporter {
  store: Store;
  settings: LoadedSettings;
  /** Used when a call names none. */
  namespace: string;
  hideOtherNamespaces: boolean;
  /** Without a project, entries have no branch and no ties to code. */
  root: string | undefined;
  codeGraph(): Promise<CodeGraph | undefined>;
  embedder: Provided<Embedder> | undefined;
  vectors: EntryVectors;
  /** False for a file that the caller named, of which amk has made no copy. */
  isProjectStore: boolean;
  pointersInOtherSkills: Services["pointers"] | undefined;
  forgetInOtherSkills: Services["forget"] | undefined;
}
