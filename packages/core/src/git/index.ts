export { runGit, runGitForBytes } from "./run-git.js";
