export { runGit } from "./run-git.js";
export { hideFromGit, ignorePatternFor, isIgnoredByGit } from "./exclude.js";
export { startGit } from "./start-git.js";
export type { RunningGit } from "./start-git.js";
