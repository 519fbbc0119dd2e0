import { writeSync } from "node:fs";
import { messageOf } from "@amk/core";
import { findProjectRoot, resolveRoot } from "@amk/core/project";
import { recordUsage } from "@amk/core/usage";
import { ADAPTERS, isHookHost, senderOf } from "../hosts/adapters.js";
import { listAt, textAt, type Payload } from "../hosts/payload.js";
import { readInput } from "./read-input.js";
import { respond, type Call, type Response } from "./respond.js";
import { TRIAL_PASSED, TRIAL_VARIABLE } from "./trial.js";

/** Sooner than any host gives up. */
const DEADLINE_MS = 8_000;

/** What is known so far, which is all that a hook that fails has to report with. */
interface Progress {
  host: string;
  namedRoot?: string;
  root?: string;
  faults: string[];
}

interface Listeners extends Pick<Call, "onReport"> {
  /** Called last, if the event was handled. */
  afterReply?: (response: Response) => void;
}

/** The whole of an `amk hook` process. Whatever happens it exits with 0, since hosts take anything else as a veto. */
export async function runHook(
  args: readonly string[],
  { onReport, afterReply }: Listeners = {},
): Promise<never> {
  const progress = readArguments(args);
  const failure = new Promise<never>((_resolve, reject) => {
    setTimeout(reject, DEADLINE_MS, `It took more than ${DEADLINE_MS / 1000} seconds.`);
    process.on("uncaughtException", reject);
  });
  const response = await Promise.race([handle(progress, onReport), failure]).catch((error) => {
    progress.faults.push(messageOf(error));
    return undefined;
  });

  const { host } = progress;
  const reply = response?.reply ?? (isHookHost(host) && ADAPTERS[host].needsReply ? {} : undefined);
  try {
    // Directly, since setting `process.stdout` up takes longer. A reply fits in any pipe.
    if (reply) writeSync(1, `${JSON.stringify(reply)}\n`);
    await account(progress, response);
    if (response) afterReply?.(response);
  } finally {
    // The host may never close stdin.
    process.exit(0);
  }
}

/** A flag that this version lacks is a fault to log, and no reason to stop. */
function readArguments(args: readonly string[]): Progress {
  const words = args.flatMap((word) =>
    word.startsWith("--root=") ? ["--root", word.slice("--root=".length)] : word,
  );
  const at = words.indexOf("--root");
  const [, namedRoot] = at < 0 ? [] : words.splice(at, 2);
  // The end of the wired command, where the shell is cmd.
  if (words.includes(";")) words.splice(words.indexOf(";"));
  const host = words.find((word) => !word.startsWith("-")) ?? "";
  const unknown = words.filter((word) => word !== host && word !== "--json");
  return { host, namedRoot, faults: unknown.map((word) => `"amk hook" does not take ${word}.`) };
}

async function handle(progress: Progress, onReport: Call["onReport"]): Promise<Response | undefined> {
  if (!isHookHost(progress.host))
    throw new Error(`"${progress.host}" is not a host with hooks: ${Object.keys(ADAPTERS).join(", ")}.`);

  const payload = await readInput(process.stdin);
  const host = senderOf(payload, progress.host);
  progress.host = host;
  const root = rootOf(progress, payload);
  progress.root = root;

  const storeRoot = process.env[TRIAL_VARIABLE] || root;
  const onFault = (message: string) => void progress.faults.push(message);
  // The guard must run even if the host's own files cannot be read.
  const whole = await ADAPTERS[host].complete?.(payload).catch((error) => onFault(messageOf(error)));
  return respond({ host, payload: whole ?? payload, root, storeRoot, onFault, onReport });
}

function rootOf({ namedRoot }: Progress, payload: Payload = {}): string {
  if (namedRoot !== undefined) return resolveRoot(namedRoot);
  const workspace = listAt(payload, "workspace_roots").find((folder) => typeof folder === "string");
  return findProjectRoot(workspace ?? textAt(payload, "cwd"));
}

async function account(progress: Progress, response: Response | undefined): Promise<void> {
  const { host, faults } = progress;
  if (process.env[TRIAL_VARIABLE]) return console.error(faults.join(" ") || TRIAL_PASSED);
  if (faults.length > 0 && (process.env.AMK_DEBUG || process.stderr.isTTY))
    console.error(`amk: ${faults.join(" ")}`);

  const root = progress.root ?? rootOf(progress);
  const failed = faults.length > 0;
  if (response)
    recordUsage(root, {
      via: "hook",
      name: response.name,
      text: response.text,
      ms: process.uptime() * 1000,
      failed,
    });
  if (failed) (await import("./faults.js")).logFaults(root, host, faults);
}
