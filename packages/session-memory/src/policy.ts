import { findPolicies, readPolicyDocument } from "@amk/core/policy";
import { resembles } from "@amk/core/project";

/** A key that resembles one of these was meant to switch session memory off. */
const MEANT = ["sessionMemory", "session", "capture"];

/**
 * Names the policy that switches session memory off, if one does. One that cannot be read may say so, and counts.
 * Without a policy this costs two `lstat` calls.
 */
export async function policyAgainstSessionMemory(): Promise<string | undefined> {
  for (const { path } of findPolicies()) {
    const document = await readPolicyDocument(path).catch(() => undefined);
    const isObject = typeof document === "object" && document !== null && !Array.isArray(document);
    if (!isObject) return `the policy at ${path}, which cannot be read`;
    for (const [key, value] of Object.entries(document)) {
      if (value === true) continue;
      if (key === "sessionMemory") return `the policy at ${path}`;
      if (MEANT.some((meant) => resembles(key, meant)))
        return `the policy at ${path}, whose ${JSON.stringify(key)} is taken to mean "sessionMemory"`;
    }
  }
  return undefined;
}
