export { runGit } from "./run-git.js";
export { hideFromGit } from "./exclude.js";
