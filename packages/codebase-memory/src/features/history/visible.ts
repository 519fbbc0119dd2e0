import { hiddenAmongGone, isSecretFile } from "@amk/core/files";
import { isSettingsOfKind } from "../../model/test-setup.js";

/** History has files that no listing does, so the ignore rules are asked about each. A lock file may be named. */
export async function visibleAmong(root: string, paths: readonly string[]): Promise<Set<string>> {
  const hidden = new Set((await hiddenAmongGone(root, paths)).map(({ path }) => path));
  return new Set(
    paths.filter((path) => !isSecretFile(path) && (!hidden.has(path) || isSettingsOfKind(path, "lock"))),
  );
}
