import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { messageOf } from "@amk/core";
import { packageFolders } from "../../system/python-layout.js";
import { notFromRegistry } from "../job.js";

const STOPPED = "amk stopped a source build";

// Every build runs in its source's folder. What else pip starts, such as a keyring, is given no folder.
const HOOK = `import os, sys
def stop_builds(event, details):
    if event != "subprocess.Popen": return
    _, words, folder, _ = details
    program = words.split()[0] if isinstance(words, str) else words[0]
    if folder is not None or program in ("git", "hg", "svn", "bzr"):
        os.write(2, b"${STOPPED}")
        os._exit(1)
sys.addaudithook(stop_builds)`;

/**
 * Runs `resolve` while pip can build nothing in `venv`. `--only-binary` does not cover a dependency that is named
 * by a URL: pip would run its code to learn its name, before amk could refuse it.
 */
export async function withoutBuilds<Result>(venv: string, resolve: () => Promise<Result>): Promise<Result> {
  const [packages] = packageFolders(venv);
  if (!packages) throw new Error(`${venv} has no site-packages folder.`);
  // Python runs such a line whenever it starts in that environment.
  const file = join(packages, "amk-no-builds.pth");
  writeFileSync(file, `import sys; exec(${JSON.stringify(HOOK)}, {})\n`);
  try {
    return await resolve();
  } catch (error) {
    throw messageOf(error).includes(STOPPED) ? notFromRegistry("One of its dependencies") : error;
  } finally {
    rmSync(file, { force: true });
  }
}
