export { runGit } from "./run-git.js";
export { hideFromGit, ignorePatternFor, isIgnoredByGit } from "./exclude.js";
