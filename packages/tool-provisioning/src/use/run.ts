import { constants } from "node:os";
import { AmkError } from "@amk/core";
import spawn from "cross-spawn";
import type { Context } from "../context.js";
import { isSamePackage, parseSpec, purlOf } from "../package-spec.js";
import { readPolicy } from "../policy/policy.js";
import { objectionsToTree, refusal } from "../policy/verdicts.js";
import { readRegistry } from "../registry/entries.js";
import { toolName } from "../registry/lookup.js";
import type { Receipt } from "../store/receipt.js";
import { outputOf, withVariables } from "../system/command.js";
import { findProgram } from "../system/programs.js";
import { INTERPRETERS, runEnvironmentOf } from "./programs.js";
import { notInstalled } from "./remove.js";

export interface RunOptions {
  /** Another of the package's programs, or `node` or `python` to run a script that imports it. */
  program?: string;
  /** Defaults to the project's root. */
  cwd?: string;
  /** Gives the tool this process's input and output. Otherwise it gets no input, and its output is returned. */
  inheritStdio?: boolean;
  /** Sends the tool SIGTERM. */
  signal?: AbortSignal;
}

export interface RunResult {
  name: string;
  program: string;
  /** As a shell reports it: 128 and the signal's number, if one ended the tool. */
  status: number;
  stdout: string;
  stderr: string;
}

export async function run(
  context: Context,
  request: string,
  args: readonly string[],
  options: RunOptions,
): Promise<RunResult> {
  const { store, root } = context;
  const receipt = receiptFor(context, request);
  const { name, purl } = receipt;

  // The policy may have changed since the install.
  const policy = await readPolicy(context);
  const reasons = objectionsToTree(policy, receipt.package, receipt.packages);
  if (reasons.length > 0) {
    await store.record({ type: "refused", tool: name, purl, detail: `to run: ${reasons[0]}` });
    throw refusal(policy, name, reasons);
  }

  const { program = receipt.program, cwd = root, inheritStdio, signal } = options;
  const { folder, variables } = runEnvironmentOf(receipt.package.ecosystem, store.environment(receipt));
  const path = pathOf(program, receipt, folder);
  // The arguments may hold secrets, so they are not recorded.
  await store.record({ type: "ran", tool: name, purl, detail: program });

  signal?.throwIfAborted();
  const env = withVariables(process.env, variables);
  const child = spawn(path, args, { cwd, env, stdio: inheritStdio ? "inherit" : ["ignore", "pipe", "pipe"] });
  const stop = () => child.kill();
  signal?.addEventListener("abort", stop);
  const output = await outputOf(child).finally(() => signal?.removeEventListener("abort", stop));
  const status = child.signalCode ? 128 + constants.signals[child.signalCode] : (child.exitCode ?? 1);
  return { name, program, status, ...output };
}

/** Tools are shared between projects, and another project may have meant something else by the name. */
function receiptFor({ root, store, onWarning }: Context, request: string): Receipt {
  const registry = readRegistry(root);
  const name = toolName(request, registry);
  const receipt = store.receipt(name);
  if (!receipt) throw notInstalled(name, `Start with "amk tools plan ${request}".`);

  const meant = parseSpec(request) ?? registry.find((entry) => entry.name === name)?.package;
  if (!meant || purlOf(meant) === receipt.purl) return receipt;
  const difference = `The installed ${name} is ${receipt.purl}, and here it means ${purlOf(meant)}.`;
  if (!isSamePackage(meant, receipt.package)) {
    throw new AmkError("tool_mismatch", difference, {
      hint: `To replace it, run "amk tools plan ${request}".`,
    });
  }
  onWarning?.(difference);
  return receipt;
}

function pathOf(program: string, { name, programs, package: spec }: Receipt, folder: string): string {
  const known = [...programs, INTERPRETERS[spec.ecosystem]];
  if (!known.includes(program)) {
    throw new AmkError("unknown_program", `${name} has no program "${program}".`, {
      kind: "usage",
      hint: `Choose from: ${known.join(", ")}.`,
    });
  }
  const path = program === INTERPRETERS.npm ? process.execPath : findProgram(program, [folder]);
  if (path) return path;
  throw new AmkError("tool_damaged", `${program} is missing from ${folder}.`, {
    hint: `Run "amk tools uninstall ${name}", and install it again.`,
  });
}
