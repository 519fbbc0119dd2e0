import { mkdirSync, renameSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { AmkError, messageOf } from "@amk/core";
import { Draft, syncFolder } from "@amk/core/project";
import { syncedPolicyPath } from "@amk/core/policy";
import { decodeText, parseJsonc } from "@amk/core/text";
import type { Context } from "../context.js";
import { sha256 } from "../digest.js";
import { hideCredentials } from "../system/credentials.js";
import { request } from "../system/http.js";
import { parseRules } from "./policy.js";

export interface SyncOptions {
  /** The SHA-256 that the file must have, in hex. */
  sha256?: string;
}

export interface SyncedPolicy {
  /** Without its credentials or query. */
  url: string;
  path: string;
  sha256: string;
}

const MAX_BYTES = 1_000_000;

export async function syncPolicy(
  { root, home, store }: Context,
  address: string,
  options: SyncOptions,
): Promise<SyncedPolicy> {
  const url = hideCredentials(address);
  if (!URL.canParse(address) || new URL(address).protocol !== "https:") {
    throw new AmkError("invalid_input", `${url} is not an HTTPS URL.`, {
      kind: "usage",
      hint: "A policy is fetched over HTTPS only. To use a local file, name it in AGENT_MEMORY_KIT_ORG_POLICY.",
    });
  }

  const content = await download(new URL(address), root, options).catch((cause) => {
    const message = `The policy at ${url} was not taken. ${hideCredentials(messageOf(cause)).replace(/\.?$/, ".")}`;
    const hint = "Nothing was changed. Check the address and the digest with the policy's owner.";
    throw new AmkError("policy_not_synced", message, { hint, cause });
  });

  const synced = { url, path: syncedPolicyPath(home), sha256: sha256(content) };
  mkdirSync(home, { recursive: true, mode: 0o700 });
  const draft = new Draft(synced.path);
  try {
    writeFileSync(draft.path, content, { mode: 0o600, flush: true });
    await store.record({ type: "policy-synced", detail: `${url} sha256:${synced.sha256}` });
    renameSync(draft.path, synced.path);
  } finally {
    draft.discard();
  }
  syncFolder(dirname(synced.path));
  return synced;
}

async function download(url: URL, root: string, { sha256: expected }: SyncOptions): Promise<Buffer> {
  const { status, body } = await request(url, { accept: "application/json, */*", maxBytes: MAX_BYTES });
  if (status !== 200) throw new Error(`The server answered with status ${status}`);
  if (expected !== undefined && expected.toLowerCase().replace(/^sha256:/, "") !== sha256(body)) {
    throw new Error(`Its SHA-256 is ${sha256(body)}, not the one expected`);
  }
  parseRules(parseJsonc(decodeText(body) ?? "", { uniqueKeys: true }), root);
  return body;
}
