import { redact } from "@amk/core/redact";
import type { Snapshot } from "../store/rows.js";
import { currentCommit } from "./checkout.js";
import { fingerprinter } from "./files.js";

export type { Snapshot };

const MAX_EDITS = 300;

export async function takeSnapshot(root: string): Promise<Snapshot | undefined> {
  const commit = await currentCommit(root);
  const paths = commit && (await differingFrom(root, commit));
  if (!paths || paths.length > MAX_EDITS) return undefined;
  const fingerprintOf = fingerprinter(root);
  const storable = paths.filter((path) => redact(path) === path);
  return { commit, edits: storable.map((path) => [path, fingerprintOf(path) ?? ""]) };
}

/** The files whose content is not what it was, committed or not. `undefined` if git cannot say. */
export async function changedSince(root: string, { commit, edits }: Snapshot): Promise<string[] | undefined> {
  const differing = await differingFrom(root, commit);
  if (!differing) return undefined;
  const then = new Map(edits);
  const fingerprintOf = fingerprinter(root);
  return [...new Set([...differing, ...then.keys()])]
    .filter((path) => !then.has(path) || then.get(path) !== (fingerprintOf(path) ?? ""))
    .sort();
}

async function differingFrom(root: string, commit: string): Promise<string[] | undefined> {
  const { changesSince } = await import("@amk/core/changes");
  return (await changesSince(root, commit))
    ?.flatMap(({ path, was }) => (was === undefined ? [path] : [was, path]))
    .filter((path) => !path.startsWith(".agent/"));
}
