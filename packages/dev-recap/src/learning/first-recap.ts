import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { systemErrorCode } from "@amk/core";
import { dataFolders } from "@amk/core/project";
import { LEARNING, SHELVES } from "../store/location.js";

const MARK = "asked";

/** True for only one of all the processes that ever ask in a repository, and for none once there is an answer. */
export function claimQuestion(root: string): boolean {
  const folders = dataFolders(root, LEARNING);
  const isAsked = ({ location }: { location: string }) =>
    [MARK, SHELVES.familiarity].some((name) => existsSync(join(location, name)));
  if (isAsked(folders.main) || folders.waiting().some(isAsked)) return false;
  try {
    writeFileSync(join(folders.main.prepare(), MARK), "", { mode: 0o600, flag: "wx" });
    return true;
  } catch (error) {
    // Another process was first, or nothing can be written: then the question would come every time.
    if (systemErrorCode(error) === undefined) throw error;
    return false;
  }
}
