import { lstatSync, readFileSync, realpathSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { systemErrorCode } from "../errors.js";
import { amkHome } from "../project/layout.js";

export interface PolicyFile {
  source: "system" | "environment" | "synced";
  path: string;
}

export interface FindPoliciesOptions {
  /** Defaults to `$AMK_HOME`. */
  home?: string;
  /** For a program that keeps its machine-wide policy somewhere else. No variable or setting reaches this. */
  systemPolicy?: string;
}

const MAX_BYTES = 1_000_000;

/** Fixed, even on Windows: a path taken from `%ProgramData%` could be pointed at an empty folder. */
function systemPolicyPath(): string {
  if (process.platform === "win32") return "C:\\ProgramData\\amk\\policy.json";
  if (process.platform === "darwin") return "/Library/Application Support/amk/policy.json";
  return "/etc/amk/policy.json";
}

export function syncedPolicyPath(home: string): string {
  return join(home, "policy.json");
}

/** The policies in force, the system's first. Every one applies, so a later one can only tighten. */
export function findPolicies(options: FindPoliciesOptions = {}): PolicyFile[] {
  const { home = amkHome(), systemPolicy = systemPolicyPath() } = options;
  const named = process.env.AGENT_MEMORY_KIT_ORG_POLICY;
  const synced = syncedPolicyPath(home);

  const found: PolicyFile[] = [];
  if (mayExist(systemPolicy)) found.push({ source: "system", path: systemPolicy });
  // One that is named and missing is a policy that cannot be read, not the lack of one.
  if (named) found.push({ source: "environment", path: resolve(named) });
  if (mayExist(synced)) found.push({ source: "synced", path: synced });
  return found;
}

/** A file that may not be looked at could be a policy, so it counts as one. */
export function mayExist(path: string): boolean {
  try {
    return lstatSync(path, { throwIfNoEntry: false }) !== undefined;
  } catch (error) {
    return systemErrorCode(error) !== "ENOTDIR";
  }
}

/** A policy's JSON, not yet validated. Throws if it cannot be read. */
export async function readPolicyDocument(path: string): Promise<unknown> {
  const stats = statSync(path);
  try {
    // Hooks come this way, and plain JSON spares them the loading of the decoders below.
    const text = stats.isFile() && stats.size <= MAX_BYTES ? readFileSync(path, "utf8") : "";
    const document: unknown = JSON.parse(text);
    // A repeated key would silently cancel the rule before it.
    if (keysIn(JSON.stringify(document)) === keysIn(text)) return document;
  } catch {
    // It has comments, another encoding or a fault, which the full reader explains.
  }
  const [{ readText }, { parseJsonc }] = await Promise.all([
    import("../text/read-text.js"),
    import("../text/jsonc.js"),
  ]);
  return parseJsonc(readText(realpathSync(path), { maxBytes: MAX_BYTES }), { uniqueKeys: true });
}

const keysIn = (json: string) => json.split(/"\s*:/).length;
