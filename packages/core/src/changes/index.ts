export { changesSince, listChanges, patchSince, readChanges } from "./diff.js";
export type { FileChange, FileDiff, ListedChange } from "./diff.js";
export { comparisons, nestedRepositories } from "./repositories.js";
export type { Comparison } from "./repositories.js";
