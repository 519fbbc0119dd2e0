// What the engine's functions accept. Anything else is refused.
import { KEYS, type KeysOf, type Signatures } from "@amk/core";
import type { SemanticSearch, SemanticSearchOptions } from "./semantic-search.js";

export const OPTIONS: KeysOf<SemanticSearchOptions> = {
  ...KEYS.reporter,
  home: true,
  endpoint: true,
  threads: true,
  vectors: true,
};

export const METHODS: Signatures<SemanticSearch> = {
  embedder: [],
  enable: [{ from: true, approved: true }],
  status: [],
  index: [],
  disable: [{ purge: true }],
};
