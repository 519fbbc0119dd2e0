import { findPolicies, readPolicyDocument } from "@amk/core/policy";

/**
 * Names the policy that switches session memory off, if one does. One that cannot be read may say so, and counts.
 * Without a policy this costs two `lstat` calls.
 */
export async function policyAgainstSessionMemory(): Promise<string | undefined> {
  for (const { path } of findPolicies()) {
    const document = await readPolicyDocument(path).catch(() => undefined);
    const isObject = typeof document === "object" && document !== null && !Array.isArray(document);
    if (!isObject) return `the policy at ${path}, which cannot be read`;
    if ("sessionMemory" in document && document.sessionMemory !== true) return `the policy at ${path}`;
  }
  return undefined;
}
