export { createEmbedder } from "./embedder.js";
export type { EmbedderOptions, LocalEmbedder } from "./embedder.js";
export { openSemanticSearch } from "./semantic-search.js";
export type {
  Coverage,
  EnableOptions,
  Enabling,
  SemanticSearch,
  SemanticSearchOptions,
  Status,
} from "./semantic-search.js";
export { isAmkError } from "@amk/core";
export type { AmkError } from "@amk/core";
