export { projectVectorCache, vectorKey, VectorCache } from "./cache.js";
export { vectorsOf } from "./fill.js";
export type { Collection } from "./fill.js";
export { meaningOf } from "./meaning.js";
export type { Meaning } from "./meaning.js";
