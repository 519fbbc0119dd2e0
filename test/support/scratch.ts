import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { onTestFinished } from "vitest";

export type Files = Record<string, string | Uint8Array>;

/** A real folder that is removed when the test ends. */
export function scratchFolder(files: Files = {}) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "amk-test-")));
  onTestFinished(() => rmSync(root, { recursive: true, force: true }));

  const folder = {
    root,
    path: (path: string) => join(root, path),
    read: (path: string) => readFileSync(join(root, path), "utf8"),
    remove: (path: string) => rmSync(join(root, path), { recursive: true }),
    write: (more: Files) => {
      for (const [path, content] of Object.entries(more)) {
        mkdirSync(dirname(join(root, path)), { recursive: true });
        writeFileSync(join(root, path), content);
      }
    },
    git: (...args: string[]) => execFileSync("git", args, { cwd: root, encoding: "utf8", stdio: "pipe" }),
    commit: () => {
      folder.git("add", "--all");
      folder.git("commit", "--quiet", "--allow-empty", "--message", "change");
    },
  };
  folder.write(files);
  return folder;
}

/** A git repository on `main` whose first commit holds `files`. */
export function scratchRepository(files: Files = {}) {
  const repository = scratchFolder(files);
  repository.git("init", "--quiet", "--initial-branch", "main");
  repository.commit();
  return repository;
}
