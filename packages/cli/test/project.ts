import { spawn } from "node:child_process";
import { once } from "node:events";
import { lstatSync, readdirSync, readFileSync, readlinkSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { runAmk } from "../../../test/support/run-amk.js";
import { scratchFolder, scratchRepository, type Files } from "../../../test/support/scratch.js";

export const PROJECT_HOSTS = "claude-code,codex,cursor,copilot,gemini,opencode";

/** Every file, link and folder, except git's own and amk's private state. */
export function snapshot(root: string, skipped = /^(\.git|\.agent\/memory)(\/|$)/) {
  const paths = readdirSync(root, { recursive: true, encoding: "utf8" }).filter(
    (path) => !skipped.test(path),
  );
  const content = (file: string) => {
    if (lstatSync(file).isSymbolicLink()) return `link to ${readlinkSync(file)}`;
    return lstatSync(file).isDirectory() ? "folder" : readFileSync(file, "latin1");
  };
  return Object.fromEntries(paths.sort().map((path) => [path, content(join(root, path))]));
}

/** A user's environment: a home of its own, and nothing that a host running these tests would pass down. */
export function userWith(home: string) {
  return {
    HOME: home,
    USERPROFILE: home,
    XDG_CONFIG_HOME: join(home, ".config"),
    APPDATA: join(home, "AppData"),
    AMK_HOME: join(home, "amk"),
    CLAUDE_PROJECT_DIR: undefined,
    NODE_EXTRA_CA_CERTS: undefined,
  };
}

/** A repository, and a user who has the built kit. */
export function project(files: Files = {}, homeFiles: Files = {}) {
  const repository = scratchRepository(files);
  const home = scratchFolder(homeFiles);
  const env = userWith(home.root);
  return {
    ...repository,
    home,
    env,
    amk: (line: string) => runAmk(repository.root, line.split(" "), { env }),
    json: (path: string) => JSON.parse(repository.read(path)),
    status: () => repository.git("status", "--porcelain", "--untracked-files=all"),
  };
}

/** Starts a command as a host would: a string through the shell, or a list without one. */
export function start(command: string | string[], cwd: string, env: object, { detached = false } = {}) {
  const options = { cwd, env: { ...process.env, ...env }, shell: typeof command === "string", detached };
  const [program, ...args] = [command].flat();
  const child = spawn(program, args, options);
  child.stdin.on("error", () => {});
  const result = Promise.all([text(child.stdout), text(child.stderr), once(child, "close")]).then(
    ([stdout, stderr, [status]]) => ({ status, stdout, stderr }),
  );
  return { child, result };
}

export function send(command: string | string[], input: string | object, cwd: string, env: object) {
  const { child, result } = start(command, cwd, env);
  child.stdin.end(typeof input === "string" ? input : JSON.stringify(input));
  return result;
}

export const QUIET = { status: 0, stdout: "", stderr: "" };
