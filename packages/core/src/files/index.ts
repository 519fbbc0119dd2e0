export { AGENT_IGNORE } from "./agent-ignore.js";
export { isGenerated, isMinified, openingComments } from "./content-rules.js";
export { gitIgnoreRule } from "./git-view.js";
export { hiddenAmongGone } from "./gone-files.js";
export { listProjectFiles } from "./list-files.js";
export type { Exclusion, ExclusionReason, FileListing, ListedFile } from "./listing.js";
export { isSecretFile } from "./secret-files.js";
export { globMatcher } from "./glob.js";
