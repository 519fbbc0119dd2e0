export { inverseDocumentFrequency, termWeight } from "./bm25.js";
export { compoundTerms, queryTerms, tokenize, TOKENIZER_VERSION } from "./tokenize.js";
export { isTellingOverlap } from "./overlap.js";
export { inflectionsOf, STEM_PREFIX, stemTerms, tokenizerFor } from "./inflections.js";
