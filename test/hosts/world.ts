import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import {
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { networkInterfaces, tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { promisify, stripVTControlCharacters } from "node:util";
import { Conversation } from "./conversation.js";
import type { Driver } from "./drivers/driver.js";
import { CACHE, folderOf } from "./install.mjs";
import { startModel, type Script } from "./model/server.js";

const CHECKOUT = resolve(import.meta.dirname, "../..");
const AMK = join(CHECKOUT, "dist/amk.js");
const NAMESPACES = ["--pid", "--fork", "--kill-child", "--mount-proc"];
const RUN_LIMIT_MS = 400_000;
/** With this set, each world stays in that folder, with the model's requests and the hooks' input and output. */
const KEPT = process.env.AMK_TEST_HOSTS_KEEP;

export const PLACES = { root: ".", subfolder: "packages/shop" };
export type Place = keyof typeof PLACES;
export type World = Awaited<ReturnType<typeof makeWorld>>;

/** A scratch repository and home folder, with one host that is led to a scripted model. */
export async function makeWorld(driver: Driver, place: Place, files: Record<string, string>, name = "world") {
  const scratch = scratchFolder(`${driver.name}-${place}-${name}`);
  const [root, home, temporary, bin] = ["project", "home", "tmp", "bin"].map((each) => join(scratch, each));
  const cwd = join(root, PLACES[place]);
  for (const folder of [cwd, home, temporary, bin]) mkdirSync(folder, { recursive: true });
  symlinkSync(AMK, join(bin, "amk"));
  if (KEPT) writeFileSync(join(bin, "node"), loggingNode(join(scratch, "hooks.log")), { mode: 0o755 });

  const model = await startModel();
  const settings = driver.settings(model.url, root);
  const env = {
    HOME: home,
    AMK_HOME: join(home, "amk"),
    TMPDIR: temporary,
    PATH: [bin, dirname(process.execPath), "/usr/bin", "/bin"].join(":"),
    SHELL: "/bin/bash",
    LANG: "C.UTF-8",
    NO_COLOR: "1",
    npm_config_offline: "true",
    ...settings.variables,
  };
  const run = async (program: string, args: string[], variables = {}) =>
    (await promisify(execFile)(program, args, { cwd: root, env: { ...env, ...variables } })).stdout;

  writeAll(home, { ".gitconfig": "[user]\nname = Tests\nemail = tests@example.com\n", ...settings.files });
  writeAll(root, files);
  await run("sh", ["-c", "git init -q -b main && git add -A && git commit -q --allow-empty -m start"]);

  let runs = 0;
  /**
   * Runs the host with `args`, while the model follows `scripts`. In a terminal, it is stopped at the given output, or
   * when `stop` resolves. A terminal redraws only the cells that differ, so late output may never arrive in one piece.
   */
  async function host(
    args: string[],
    scripts: Script[] = [],
    { inTerminalUntil, stop }: { inTerminalUntil?: RegExp; stop?: Promise<unknown> } = {},
  ): Promise<Conversation> {
    if (Object.keys(networkInterfaces()).join() !== "lo")
      throw new Error('A host runs only in a namespace with nothing but loopback. Use "npm run test:hosts".');
    const exchanges = model.play(scripts);
    const visible = [scratch, CACHE, CHECKOUT, resolve(process.execPath, "../..")];
    const isolated = [
      join(import.meta.dirname, "isolated.sh"),
      mkdtempSync(join(scratch, "mount-")),
      ...visible,
    ];
    const program = join(folderOf(driver.name), "node_modules", driver.program);
    const line = [program, ...args].map((word) => `'${word.replaceAll("'", "'\\''")}'`).join(" ");
    const command = inTerminalUntil
      ? ["script", "-qec", `stty cols 120 rows 50; ${line}`, "/dev/null"]
      : [program, ...args];
    const child = spawn("unshare", [...NAMESPACES, ...isolated, "--", ...command], {
      cwd,
      env,
      stdio: [inTerminalUntil ? "pipe" : "ignore", "pipe", "pipe"],
      timeout: RUN_LIMIT_MS,
      killSignal: "SIGKILL",
    });
    let output = "";
    for (const stream of [child.stdout, child.stderr]) stream.on("data", (chunk) => (output += chunk));
    child.stdout.on(
      "data",
      () => inTerminalUntil?.test(stripVTControlCharacters(output)) && child.kill("SIGKILL"),
    );
    void stop?.then(() => child.kill("SIGKILL"));
    const [status] = await once(child, "close");
    if (KEPT) {
      const log = exchanges.map(({ request, step }) => ({ step, text: request.text, body: request.body }));
      writeAll(scratch, { [`run-${++runs}.json`]: JSON.stringify({ args, status, output, log }, null, 1) });
    }
    return new Conversation(exchanges, status, output);
  }

  return {
    driver,
    place,
    root,
    home,
    /** Where the host starts. */
    cwd,
    host,
    /** One headless conversation. */
    converse: (prompt: string, ...scripts: Script[]) => host(driver.args(prompt), scripts),
    /** Runs amk at the root, and fails if it does. */
    amk: (args: string[], variables = {}) => run(process.execPath, [AMK, ...args], variables),
    read: (path: string) => readFileSync(join(root, path), "utf8"),
    write: (more: Record<string, string>) => writeAll(root, more),
    close() {
      model.close();
      if (!KEPT) rmSync(scratch, { recursive: true, force: true });
    },
  };
}

function scratchFolder(name: string): string {
  if (!KEPT) return realpathSync(mkdtempSync(join(tmpdir(), "host-test-")));
  const folder = resolve(KEPT, name);
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  return realpathSync(folder);
}

function writeAll(folder: string, files: Record<string, string>): void {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
}

const loggingNode = (log: string) => `#!/bin/sh
case "$*" in
  *" hook "*) echo >>'${log}'; tee -a '${log}' | '${process.execPath}' "$@" | tee -a '${log}' ;;
  *) exec '${process.execPath}' "$@" ;;
esac
`;
