import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { onTestFinished, vi } from "vitest";
import { scratchFolder, scratchRepository, type Files } from "../../../test/support/scratch.js";
import { backup, restore } from "../src/commands/backup.js";
import { openSessionMemory } from "@amk/session-memory";

export const STORE = ".git/amk/session/sessions.db";

/** A repository and a home of amk's. Commands run in this process, to spare the start of one for each. */
export function machine(homeFiles: Files = {}) {
  const repository = scratchRepository();
  const home = scratchFolder(homeFiles);
  const warnings: string[] = [];
  const terminal = { isInteractive: false, progress() {}, message: (text: string) => warnings.push(text) };
  onTestFinished(() => void vi.unstubAllEnvs());

  const command =
    (define) =>
    (file: string, input = {}, root = repository.root) => {
      vi.stubEnv("AMK_HOME", home.root);
      return define(terminal).execute({ file, ...input }, { root, cwd: root, engine: async () => ({}) });
    };
  return { ...repository, home, warnings, backup: command(backup), restore: command(restore) };
}

export const newFile = (name = "amk.tar.gz") => scratchFolder().path(name);

/** Reads a store by its path. On Node 20 this process then keeps it open, so do it last. */
export async function factsIn(path: string) {
  const memory = await openSessionMemory({ path });
  const { items } = await memory.list({ limit: 1e6 });
  await memory.close();
  return items.map(({ text }) => text);
}

/** Keeps the tar of macOS from adding entries of its own. */
export const TAR_ENV = { ...process.env, COPYFILE_DISABLE: "1" };

/** Unpacks an archive with the system's tar, lets `change` edit the files and the manifest, and packs it again. */
export function repacked(archive: string, change: (folder, manifest) => void) {
  const folder = scratchFolder();
  execFileSync("tar", ["-xzf", archive, "-C", folder.root]);
  const manifest = JSON.parse(readFileSync(folder.path("manifest.json"), "utf8"));
  const before = JSON.stringify(manifest);
  change(folder, manifest);
  if (JSON.stringify(manifest) !== before) folder.write({ "manifest.json": JSON.stringify(manifest) });
  const file = newFile();
  execFileSync("tar", ["-czf", file, "-C", folder.root, "."], { env: TAR_ENV });
  return file;
}
