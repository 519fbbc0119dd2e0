import { spawn, spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { clip, counted, oneLine } from "@amk/core/output";
import { projectPath } from "@amk/core/project";
import manifest from "../../package.json" with { type: "json" };
import { TRIAL_PASSED, TRIAL_VARIABLE } from "../hook/trial.js";
import { PROJECT_VARIABLE } from "../hosts/ids.js";
import { LAUNCHER, type Server } from "../hosts/launcher.js";
import { listAt, objectAt, parseObject, textAt } from "../hosts/payload.js";
import { runningEntry } from "../setup/installation.js";
import { fail, pass, RUN_INIT, skip, warn, type Finding } from "./check.js";

// Every command here is built by amk. None is read from the project.

const TIMEOUT_MS = 20_000;
const REINSTALL = 'Check that "node" is on PATH, then run "amk init".';

function options(root: string, extra: NodeJS.ProcessEnv = {}) {
  // Windows would otherwise look for "node" in the project first.
  const env = {
    ...process.env,
    [PROJECT_VARIABLE]: root,
    AMK_USAGE: "off",
    NoDefaultCurrentDirectoryInExePath: "1",
  };
  return { cwd: root, env: { ...env, ...extra }, timeout: TIMEOUT_MS, windowsHide: true };
}

const brief = (output: string) => clip(oneLine(output), 300) || "It said nothing.";

/** Which amk the launcher starts. Unless that passes or warns, nothing may be run through it. */
export function tryLauncher(root: string): Finding {
  const ask = (flag: string) =>
    spawnSync(process.execPath, [join(root, LAUNCHER), flag], {
      ...options(root),
      encoding: "utf8",
    }).stdout.trim();
  const entry = ask("--where");
  if (entry === "")
    return fail("The launcher finds no amk on this machine, so hooks and MCP do nothing.", RUN_INIT);
  if (realpathSync.native(entry) === runningEntry())
    return pass(`Hosts start this amk, ${manifest.version}.`);
  if (projectPath(root, entry) !== undefined)
    return skip(`Hosts start the project's own amk, which this one will not run. Use "npx amk doctor".`);

  const [version = ""] = ask("--version").split(/\r?\n/);
  if (version === "") return fail(`${entry} does not start.`, RUN_INIT);
  if (version === manifest.version) return pass(`Hosts start amk ${version}, at ${entry}.`);
  return warn(`Hosts start amk ${version}, at ${entry}, and this is ${manifest.version}.`, RUN_INIT);
}

/** Sends a prompt through the wired command, in a shell as the host would. It is stored in a scratch folder. */
export function tryHook(root: string, command: string, promptEvent: string): Finding {
  const scratch = realpathSync.native(mkdtempSync(join(tmpdir(), "amk-doctor-")));
  try {
    // As a repository, the scratch folder holds its own private data, and leaves none in the user's.
    mkdirSync(join(scratch, ".git"));
    writeFileSync(join(scratch, ".git", "HEAD"), "ref: refs/heads/trial\n");
    const input = JSON.stringify({
      hook_event_name: promptEvent,
      session_id: "trial",
      prompt: "Does this hook reach amk?",
    });
    const started = performance.now();
    const { status, stderr } = spawnSync(command, {
      ...options(root, { [TRIAL_VARIABLE]: scratch }),
      shell: true,
      input,
      encoding: "utf8",
    });
    if (status !== 0 || !stderr.includes(TRIAL_PASSED))
      return fail(`A trial prompt failed. ${brief(stderr ?? "")}`, REINSTALL);
    return pass(`It handled a trial prompt in ${Math.round(performance.now() - started)} ms.`);
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

/** Shakes hands and lists the tools. No tool is called. */
export async function tryServer(root: string, { command, args, env }: Server): Promise<Finding> {
  const filled = args.map((argument) => argument.replace("${workspaceFolder}", () => root));
  const server = spawn(command, filled, options(root, { ...env, [TRIAL_VARIABLE]: tmpdir() }));
  const closed = new Promise((resolve) => server.on("close", resolve));
  let complaints = "";
  server.on("error", (error) => (complaints += error.message));
  server.stdin.on("error", () => {});
  server.stderr.on("data", (chunk) => (complaints += chunk));
  const send = (message: object) => server.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);

  const clientInfo = { name: "amk doctor", version: manifest.version };
  send({
    id: 1,
    method: "initialize",
    params: { protocolVersion: "2025-06-18", capabilities: {}, clientInfo },
  });
  let tools: number | undefined;
  for await (const line of createInterface({ input: server.stdout })) {
    const message = parseObject(line) ?? {
      error: { message: `It printed what is not a protocol message: ${line}` },
    };
    complaints += textAt(objectAt(message, "error"), "message") ?? "";
    if (message.id === 2 && !message.error) tools = listAt(objectAt(message, "result"), "tools").length;
    if (message.id === 2 || message.error) break;
    if (message.id !== 1) continue;
    send({ method: "notifications/initialized" });
    send({ id: 2, method: "tools/list" });
  }
  server.stdin.end();
  server.stdout.resume();
  await closed;

  if (tools === undefined) return fail(`The handshake failed. ${brief(complaints)}`, REINSTALL);
  return tools > 0
    ? pass(`It shook hands and lists ${counted(tools, "tool")}.`)
    : warn("It lists no tool.", "Install a skill.");
}
