export { findPolicies, mayExist, readPolicyDocument, syncedPolicyPath } from "./files.js";
export type { FindPoliciesOptions, PolicyFile } from "./files.js";
