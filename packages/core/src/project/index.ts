export { findWorktree, mainRoot, readSmallFile } from "./worktree.js";
export type { Worktree } from "./worktree.js";
export { amkHome, ensurePrivateFolder, PRIVATE_FOLDERS } from "./layout.js";
export { assertNoLinks, projectPath } from "./paths.js";
export { replaceFile } from "./replace-file.js";
export { findProjectRoot, resolveRoot } from "./root.js";
export { readSettings } from "./settings.js";
