// The work on disk, seen as one more commit after HEAD.
import { listChanges } from "@amk/core/changes";
import { runGit } from "@amk/core/git";
import { ifRegular, type FileEdit } from "../commits.js";
import type { Repository } from "../repository.js";
import { literalPath } from "./log-stream.js";
import { ON_DISK } from "./versions.js";

export async function uncommittedEdits({ folder, head, prefix }: Repository): Promise<FileEdit[]> {
  const changes = await listChanges(folder, { path: "", commit: head });
  return changes.map(({ path, was, status, blob }) => ({
    path: prefix + path,
    was: was && prefix + was,
    before: blob,
    after: status === "removed" ? undefined : ON_DISK,
  }));
}

export async function blobAtHead({ folder, head }: Repository, path: string): Promise<string | undefined> {
  const row = await runGit(folder, ["ls-tree", "--full-tree", "-z", head, "--", literalPath(path)]);
  const [mode, , blob] = row?.split(/[ \t]/, 3) ?? [];
  return ifRegular(mode, blob);
}
